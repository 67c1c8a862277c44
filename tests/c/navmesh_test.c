#include <math.h>

#include "support.h"

static void describes_what_it_was_made_from(const throng_navmesh* mesh) {
  throng_navmesh_info info;
  OK(throng_navmesh_describe(mesh, SIZED(info)));
  CHECK(info.agent_radius == 0.6F && info.agent_height == 2 && info.agent_climb == 0.9F);
  CHECK(is_at(info.low, -10, -10) && is_at(info.high, 26, 10));
  CHECK(info.tile_count == 1 && info.polygon_count == 4 && info.link_count == 1);
  CHECK(info.part_count == 1);

  uint32_t count;
  throng_polygon_info polygons[4];
  OK(throng_navmesh_polygons(mesh, STRIDED(polygons), &count));
  CHECK(count == 4 && polygons[3].ref == ISLAND && polygons[3].flags == 1);

  throng_polygon_edge edges[4];
  OK(throng_navmesh_polygon_edges(mesh, WEST_ROOM, STRIDED(edges), &count));
  CHECK(count == 4);
  throng_polygon_ref neighbours = 0;
  for (uint32_t i = 0; i < count; ++i) {
    neighbours += edges[i].neighbour;
    CHECK(fabsf(edges[i].start_point.z) == 10);
  }
  CHECK(neighbours == THRESHOLD);

  throng_link_def links[2];
  OK(throng_navmesh_links(mesh, STRIDED(links), &count));
  CHECK(count == 1 && links[0].size == sizeof links[0] && links[0].user_data == LINK_USER_DATA);
  CHECK(is_at(links[0].start_point, 11, 0) && is_at(links[0].end_point, 17, 0));
}

static void finds_points(const throng_navmesh* mesh) {
  throng_mesh_point point;
  OK(throng_navmesh_nearest_point(mesh, at(-11, 3), NULL, SIZED(point)));
  CHECK(is_at(point.position, -10, 3) && point.polygon == WEST_ROOM);
  FAILS(throng_navmesh_nearest_point(mesh, at(-15, 3), NULL, SIZED(point)), THRONG_OFF_MESH, "-15");
  DEFAULTS(throng_query_options, far);
  far.reach = (throng_vec3){6, 1, 6};
  OK(throng_navmesh_nearest_point(mesh, at(-15, 3), &far, SIZED(point)));

  throng_ray_hit hit;
  OK(throng_navmesh_raycast(mesh, at(8, 5), at(16, 5), NULL, SIZED(hit)));
  CHECK(hit.hit && is_about(hit.fraction, 0.5F) && hit.polygon == EAST_ROOM);
  CHECK(is_at(hit.position, 12, 5) && is_at(hit.normal, -1, 0));
  OK(throng_navmesh_slide(mesh, at(10, 5), at(14, 8), NULL, SIZED(point)));
  CHECK(is_at(point.position, 12, 8));

  throng_mesh_point other;
  OK(throng_navmesh_random_point(mesh, 1, NULL, SIZED(point)));
  OK(throng_navmesh_random_point(mesh, 2, NULL, SIZED(other)));
  CHECK(point.polygon != 0 && point.position.x != other.position.x);
  OK(throng_navmesh_random_point_near(mesh, at(20, 0), 2, 1, NULL, SIZED(point)));
  CHECK(hypotf(point.position.x - 20, point.position.z) <= 2);
}

static void finds_paths_that_honour_a_filter(throng_navmesh* mesh) {
  throng_path* path;
  OK(throng_path_create(&path));
  OK(throng_navmesh_find_path(mesh, at(-5, 0), at(20, 0), NULL, path));
  throng_path_info info;
  OK(throng_path_describe(path, SIZED(info)));
  CHECK(is_at(info.start_point, -5, 0) && is_at(info.end_point, 20, 0));
  CHECK(is_about(info.length, 25) && !info.partial);
  uint32_t count;
  throng_path_corner corners[8];
  OK(throng_path_corners(path, STRIDED(corners), &count));
  CHECK(corners[0].link == LINK && is_at(corners[count - 1].position, 20, 0));
  throng_polygon_ref corridor[8];
  OK(throng_path_corridor(path, ROOM(corridor), &count));
  CHECK(corridor[0] == WEST_ROOM && corridor[count - 1] == ISLAND);

  OK(throng_navmesh_set_flags(mesh, THRESHOLD, 4));
  OK(throng_navmesh_set_area(mesh, THRESHOLD, 9));
  throng_polygon_info threshold;
  OK(throng_navmesh_polygon(mesh, THRESHOLD, SIZED(threshold)));
  CHECK(threshold.flags == 4 && threshold.area == 9);
  DEFAULTS(throng_filter, filter);
  filter.exclude = 4;
  DEFAULTS(throng_query_options, options);
  options.filter = &filter;
  OK(throng_navmesh_find_path(mesh, at(-5, 0), at(20, 0), &options, path));
  OK(throng_path_describe(path, SIZED(info)));
  CHECK(info.partial && is_at(info.end_point, 0, 0));
  throng_path_destroy(path);
}

static void swaps_a_tile_for_one_with_detail(throng_navmesh* mesh) {
  Level level;
  lay_out_level(&level);
  const throng_tile_key old_key = level.tile.key;
  const throng_vec3 hump[] = {{16, 0, -10}, {16, 0, 10}, {26, 1, 0}};
  level.tile.key = (throng_tile_key){1, 2, 3};
  level.tile.detail_triangles = hump;
  level.tile.detail_triangle_count = 1;
  level.polygons[3].detail_triangle_count = 1;
  OK(throng_navmesh_change_tiles(mesh, &level.tile, 1, &old_key, 1));

  throng_polygon_info island;
  OK(throng_navmesh_polygon(mesh, ISLAND, SIZED(island)));
  CHECK(island.tile.x == 1 && island.tile.z == 2 && island.tile.layer == 3);
  throng_mesh_point point;
  OK(throng_navmesh_nearest_point(mesh, at(21, 0), NULL, SIZED(point)));
  CHECK(is_about(point.position.y, 0.5F));
}

static void asks_from_known_polygons_after_the_mesh_is_destroyed(void) {
  throng_navmesh* mesh = make_mesh();
  DEFAULTS(throng_filter, filter);
  filter.area_costs[63] = -1;
  DEFAULTS(throng_query_options, options);
  options.filter = &filter;
  throng_mesh_query* query;
  REFUSED(throng_mesh_query_create(mesh, &options, &query), "area cost");
  OK(throng_mesh_query_create(mesh, NULL, &query));
  throng_navmesh_destroy(mesh);

  throng_mesh_point point;
  OK(throng_mesh_query_nearest_point(query, at(0, 3), THRESHOLD, SIZED(point)));
  CHECK(point.polygon == THRESHOLD);
  OK(throng_mesh_query_slide(query, at(10, 5), ISLAND, at(14, 8), SIZED(point)));
  CHECK(is_at(point.position, 12, 8));
  throng_ray_hit hit;
  OK(throng_mesh_query_raycast(query, at(8, 5), EAST_ROOM, at(16, 5), SIZED(hit)));
  CHECK(hit.hit && is_at(hit.position, 12, 5));
  OK(throng_mesh_query_random_point(query, 1, SIZED(point)));
  OK(throng_mesh_query_random_point_near(query, at(20, 0), ISLAND, 2, 1, SIZED(point)));
  CHECK(point.polygon == ISLAND);
  throng_path* path;
  OK(throng_path_create(&path));
  OK(throng_mesh_query_find_path(query, at(-5, 0), WEST_ROOM, at(20, 0), ISLAND, path));
  throng_path_info info;
  OK(throng_path_describe(path, SIZED(info)));
  CHECK(is_about(info.length, 25));
  throng_path_destroy(path);
  throng_mesh_query_destroy(query);
}

static void welds_loose_triangles(void) {
  const throng_vec3 vertices[] = {{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {0, 0, 0}, {9, 0, 0}, {9, 0, 9}};
  const uint32_t indices[] = {0, 1, 2, 3, 4, 5};
  const uint32_t areas[] = {7, 8};
  throng_navmesh* mesh;
  FAILS(throng_navmesh_from_triangles(vertices, 5, indices, 6, NULL, 0, NULL, 0, NULL, &mesh),
        THRONG_INVALID_ARGUMENT, "5 vertices");
  OK(throng_navmesh_from_triangles(vertices, 6, indices, 6, areas, 2, NULL, 0, NULL, &mesh));
  throng_polygon_info polygons[2];
  uint32_t count;
  OK(throng_navmesh_polygons(mesh, STRIDED(polygons), &count));
  CHECK(count == 2 && polygons[0].area == 7 && polygons[1].area == 8);
  CHECK(polygons[0].part == polygons[1].part);
  throng_navmesh_destroy(mesh);
}

void test_navmesh(void) {
  welds_loose_triangles();
  asks_from_known_polygons_after_the_mesh_is_destroyed();
  throng_navmesh* mesh = make_mesh();
  describes_what_it_was_made_from(mesh);
  finds_points(mesh);
  finds_paths_that_honour_a_filter(mesh);
  swaps_a_tile_for_one_with_detail(mesh);
  throng_navmesh_destroy(mesh);
}
