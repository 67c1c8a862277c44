#include "support.h"

static void shows_what_an_agent_sees(throng_crowd* crowd) {
  const throng_agent_id agent = add_agent(crowd, -8, 9.5F);
  const throng_agent_id other = add_agent(crowd, -5, 9.5F);
  OK(throng_crowd_move_to(crowd, agent, at(8, 9.5F), NULL, NULL));
  play(crowd, 5);

  throng_path* path;
  OK(throng_path_create(&path));
  uint32_t status, count;
  OK(throng_crowd_path(crowd, agent, &status, path));
  throng_path_info info;
  OK(throng_path_describe(path, SIZED(info)));
  CHECK(status == THRONG_PATH_READY && is_at(info.end_point, 8, 9.5F));
  OK(throng_crowd_path(crowd, other, &status, path));
  CHECK(status == THRONG_PATH_NO_PATH);
  throng_path_destroy(path);

  throng_agent_inspection inspection;
  OK(throng_crowd_inspect(crowd, agent, SIZED(inspection)));
  CHECK(inspection.wanted_velocity.x > 1 && inspection.chosen_velocity.z != 0);
  throng_neighbour neighbours[4];
  OK(throng_crowd_inspect_neighbours(crowd, agent, STRIDED(neighbours), &count));
  CHECK(count == 1 && neighbours[0].agent == other && neighbours[0].gap > 1);
  throng_wall walls[16];
  OK(throng_crowd_inspect_walls(crowd, agent, STRIDED(walls), &count));
  CHECK(count > 0 && (walls[0].start_point.z == 10 || walls[0].end_point.z == 10));
  throng_velocity_sample samples[64];
  OK(throng_crowd_inspect_samples(crowd, agent, STRIDED(samples), &count));
  CHECK(count > 1 && samples[1].cost > 0);
  const throng_velocity_sample one = samples[1];
  CHECK(is_about(one.cost, one.wanted_cost + one.current_cost + one.side_cost + one.impact_cost));
}

static void tells_where_an_agent_is_heading(throng_crowd* crowd) {
  const throng_agent_id agent = add_agent(crowd, -8, 9);
  const throng_agent_id other = add_agent(crowd, -8, 5);
  OK(throng_crowd_move_to(crowd, agent, at(22, 0), NULL, NULL));
  play(crowd, 2);
  throng_steering_info info;
  OK(throng_crowd_steering(crowd, agent, SIZED(info)));
  CHECK(info.status == THRONG_PATH_READY && !info.partial && info.wanted_velocity.x > 1);
  CHECK(info.end_polygon == ISLAND && is_at(info.end_point, 22, 0) && info.corridor_size > 2);

  uint32_t count;
  throng_steering_corner corners[1];
  OK(throng_crowd_steering_corners(crowd, agent, STRIDED(corners), &count));
  CHECK(count == 1 && corners[0].link && is_at(corners[0].position, 11, 0));
  throng_polygon_ref polygons[2];
  OK(throng_crowd_steering_polygons(crowd, agent, ROOM(polygons), &count));
  CHECK(count == 2 && polygons[1] == THRESHOLD);
  throng_neighbour neighbours[4];
  OK(throng_crowd_steering_neighbours(crowd, agent, 0, STRIDED(neighbours), &count));
  CHECK(count == 1 && neighbours[0].agent == other);
  OK(throng_crowd_steering_neighbours(crowd, agent, 1, STRIDED(neighbours), &count));
  CHECK(count == 0);
  throng_wall walls[6];
  OK(throng_crowd_steering_walls(crowd, agent, 1.5F, STRIDED(walls), &count));
  CHECK(count == 1 && walls[0].start_point.z == 10 && walls[0].end_point.z == 10);
}

typedef struct Sketch {
  int counts[THRONG_DEBUG_DANGER_DODGE + 1];
  throng_agent_id last_agent;
} Sketch;

static void draw(void* context, const throng_debug_shape* shape) {
  Sketch* sketch = context;
  CHECK(shape->size == sizeof *shape && (shape->volume == NULL) == (shape->point_count > 0));
  ++sketch->counts[shape->kind];
  if (shape->kind == THRONG_DEBUG_FLOOR) CHECK(shape->point_count == 4 && shape->flags == 1);
  if (shape->kind == THRONG_DEBUG_LINK) {
    CHECK(shape->point_count == 2 && is_at(shape->points[1], 17, 0) && shape->polygon == LINK);
  }
  if (shape->kind == THRONG_DEBUG_AGENT) {
    CHECK(shape->volume->radius == 0.6F);
    sketch->last_agent = shape->agent;
  }
}

static void draws_what_is_asked_for(throng_crowd* crowd) {
  const throng_agent_id agent = add_agent(crowd, -8, 0);
  add_agent(crowd, -4, 0);
  add_agent(crowd, 20, 0);
  Sketch all = {{0}, 0}, some = all, bare = all;
  OK(throng_crowd_debug_draw(crowd, draw, &all, NULL));
  CHECK(all.counts[THRONG_DEBUG_AGENT] == 3 && all.counts[THRONG_DEBUG_LINK] == 1);

  DEFAULTS(throng_debug_draw_options, options);
  options.agents = &agent;
  options.agent_count = 1;
  options.has_region = 1;
  options.low = (throng_vec3){-9, -1, -9};
  options.high = (throng_vec3){-1, 1, 9};
  OK(throng_crowd_debug_draw(crowd, draw, &some, &options));
  CHECK(some.counts[THRONG_DEBUG_FLOOR] == 1 && some.counts[THRONG_DEBUG_AGENT] == 1);
  CHECK(some.last_agent == agent);

  throng_navmesh* mesh;
  OK(throng_crowd_mesh(crowd, &mesh));
  OK(throng_navmesh_debug_draw(mesh, draw, &bare, NULL));
  throng_navmesh_destroy(mesh);
  throng_influence* map;
  OK(throng_crowd_influence(crowd, &map));
  throng_layer_id layer;
  OK(throng_influence_add_layer(map, NULL, NULL, &layer));
  DEFAULTS(throng_stamp, stamp);
  stamp.radius = 2;
  OK(throng_influence_add_source(map, layer, at(5, 5), &stamp, NULL, NULL));
  OK(throng_influence_debug_draw(map, draw, &bare, NULL));
  CHECK(bare.counts[THRONG_DEBUG_FLOOR] == 4 && bare.counts[THRONG_DEBUG_SOURCE] == 1);
  CHECK(bare.counts[THRONG_DEBUG_AGENT] == 0);
}

void test_inspection(void) {
  with_a_crowd(shows_what_an_agent_sees);
  with_a_crowd(tells_where_an_agent_is_heading);
  with_a_crowd(draws_what_is_asked_for);
}
