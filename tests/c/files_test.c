#include <stdio.h>
#include <string.h>

#include "support.h"

/* One square of floor as Detour's builder lays a tile out, in this machine's byte order. */
static const struct {
  int32_t magic, version, x, z, layer, user_id;
  int32_t polygon_count, vertex_count, link_count, detail_count, detail_vertex_count;
  int32_t detail_triangle_count, box_count, off_mesh_count, off_mesh_base;
  float height, radius, climb;
  throng_vec3 low, high;
  float box_scale;
  throng_vec3 vertices[4];
  uint32_t first_link;
  uint16_t corners[6], neighbours[6], flags;
  uint8_t corner_count, area;
  uint32_t links[4][3];
  uint32_t detail_bases[2];
  uint8_t detail_counts[4], detail_triangles[2][4];
} square = {.magic = 0x444e4156,
            .version = 7,
            .polygon_count = 1,
            .vertex_count = 4,
            .link_count = 4,
            .detail_count = 1,
            .detail_triangle_count = 2,
            .off_mesh_base = 1,
            .height = 1.8F,
            .radius = 0.4F,
            .climb = 0.5F,
            .high = {9, 1, 9},
            .box_scale = 1,
            .vertices = {{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {9, 0, 0}},
            .corners = {0, 1, 2, 3},
            .flags = 2,
            .corner_count = 4,
            .area = 5,
            .detail_counts = {0, 2},
            .detail_triangles = {{0, 1, 2}, {0, 2, 3}}};

static void check_and_destroy(throng_navmesh* mesh) {
  throng_navmesh_info info;
  OK(throng_navmesh_describe(mesh, SIZED(info)));
  CHECK(info.agent_radius == square.radius && is_at(info.high, 9, 9));
  throng_polygon_info polygons[1];
  uint32_t count;
  OK(throng_navmesh_polygons(mesh, STRIDED(polygons), &count));
  CHECK(count == 1 && polygons[0].flags == square.flags && polygons[0].area == square.area);
  throng_navmesh_destroy(mesh);
}

static void reads_converts_and_loads(void) {
  throng_navmesh* mesh;
  OK(throng_navmesh_read(SIZED(square), NULL, &mesh));
  check_and_destroy(mesh);

  char bytes[1024];
  uint64_t size;
  OK(throng_navmesh_convert(SIZED(square), bytes, sizeof bytes, &size));
  CHECK(memcmp(bytes, "TESM", 4) == 0);
  FILE* file = fopen("square.bin", "wb");
  CHECK(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
  OK(throng_navmesh_load("square.bin", NULL, &mesh));
  CHECK(remove("square.bin") == 0);
  check_and_destroy(mesh);
}

static void adds_the_tiles_of_a_file_later(void) {
  throng_navmesh_file* file;
  OK(throng_navmesh_file_read(SIZED(square), NULL, &file));
  uint32_t count;
  char format[80];
  OK(throng_navmesh_file_format(file, ROOM(format), &count));
  CHECK(strstr(format, "tile") != NULL && count == strlen(format) + 1);
  throng_navmesh_def def;
  OK(throng_navmesh_file_def(file, SIZED(def)));
  throng_navmesh* mesh;
  OK(throng_navmesh_create(&def, NULL, 0, &mesh));
  throng_tile_def tiles[1];
  OK(throng_navmesh_file_tiles(file, STRIDED(tiles), &count));
  OK(throng_navmesh_change_tiles(mesh, tiles, count, NULL, 0));
  throng_navmesh_file_destroy(file);
  check_and_destroy(mesh);
}

void test_files(void) {
  reads_converts_and_loads();
  adds_the_tiles_of_a_file_later();
}
