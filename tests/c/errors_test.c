/* Bad arguments, and structs of other releases. nulls.lua passes null to every function. */
#include <math.h>
#include <string.h>

#include "support.h"

static void refuses_bad_values_and_changes_nothing(throng_crowd* crowd) {
  const throng_agent_id agent = add_agent(crowd, -5, 0);
  const throng_agent_id gone = add_agent(crowd, -5, 5);
  OK(throng_crowd_remove(crowd, gone));
  const throng_agent_id successor = add_agent(crowd, -5, 5);
  throng_influence* map;
  OK(throng_crowd_influence(crowd, &map));
  throng_layer_id layer;
  OK(throng_influence_add_layer(map, NULL, NULL, &layer));
  const uint64_t before = hash_of(crowd);

  uint32_t contains;
  OK(throng_crowd_contains(crowd, gone, &contains));
  CHECK(!contains && (uint32_t)successor == (uint32_t)gone);
  throng_order_id order = 1;
  FAILS(throng_crowd_move_to(crowd, gone, at(0, 0), NULL, &order), THRONG_STALE_HANDLE, "agent");
  CHECK(order == 0);
  FAILS(throng_crowd_stop(crowd, 0), THRONG_STALE_HANDLE, "agent");
  FAILS(throng_crowd_stop(crowd, UINT64_MAX), THRONG_STALE_HANDLE, "agent");
  FAILS(throng_crowd_move_to(crowd, agent, at(90, 0), NULL, NULL), THRONG_OFF_MESH, "90");
  REFUSED(throng_crowd_move_to(crowd, agent, at(NAN, 0), NULL, NULL), "finite");
  REFUSED(throng_crowd_step(crowd, INFINITY), "dt");
  REFUSED(throng_crowd_follow_route(crowd, agent, NULL, 2, NULL, NULL), "points is null");
  REFUSED(throng_crowd_add_obstacle(crowd, NULL, NULL), "throng_volume is null");
  REFUSED(throng_crowd_set_agent_def(crowd, agent, NULL), "throng_agent_def is null");

  DEFAULTS(throng_agent_def, def);
  def.radius = NAN;
  REFUSED(throng_crowd_add(crowd, at(0, 0), &def, NULL), "radius");
  DEFAULTS(throng_avoidance_def, preset);
  preset.pattern = 2;
  REFUSED(throng_crowd_add_avoidance(crowd, &preset, NULL), "pattern");
  DEFAULTS(throng_layer_def, layer_def);
  layer_def.spread = UINT32_MAX;
  REFUSED(throng_influence_add_layer(map, NULL, &layer_def, NULL), "spread");
  DEFAULTS(throng_stamp, stamp);
  stamp.radius = 1;
  stamp.shape = 256;
  REFUSED(throng_crowd_emit(crowd, agent, layer, &stamp, NULL), "shape");
  stamp.shape = THRONG_SHAPE_DISC;
  stamp.falloff = 3;
  REFUSED(throng_crowd_emit(crowd, agent, layer, &stamp, NULL), "falloff");
  DEFAULTS(throng_reading, reading);
  reading.layer = layer;
  DEFAULTS(throng_spot_options, options);
  options.sight = 3;
  throng_spot spot;
  REFUSED(throng_influence_best_spot(map, &reading, at(0, 0), &options, SIZED(spot)), "sight");
  CHECK(hash_of(crowd) == before);
}

static void refuses_to_make_what_is_ill_defined(throng_crowd* crowd) {
  throng_navmesh* mesh;
  OK(throng_crowd_mesh(crowd, &mesh));
  DEFAULTS(throng_crowd_def, def);
  def.longest_step = -1;
  throng_crowd* other = crowd;
  REFUSED(throng_crowd_create(mesh, &def, &other), "longest_step");
  CHECK(other == NULL);
  throng_navmesh_destroy(mesh);

  const uint8_t blocked[3] = {0};
  const throng_grid_def grid = {sizeof grid, 2, 2, {0, 0, 0}, sizeof blocked, 0, blocked};
  throng_influence* map;
  REFUSED(throng_influence_create_on_grid(&grid, NULL, &map), "3 bytes");
  FAILS(throng_navmesh_read("not a mesh", 10, NULL, &mesh), THRONG_BAD_DATA, "");
  FAILS(throng_navmesh_read("", UINT64_MAX, NULL, &mesh), THRONG_LIMIT, "bytes");
  FAILS(throng_navmesh_load("no such.bin", NULL, &mesh), THRONG_FILE, "no such.bin");
}

static void cuts_a_long_message_between_characters(throng_crowd* crowd) {
  throng_influence* map;
  OK(throng_crowd_influence(crowd, &map));
  /* One of the two has a character across the cut. */
  for (int odd = 0; odd < 2; ++odd) {
    char name[2048] = {0};
    if (odd) strcat(name, "%");
    for (int i = 0; i < 1000; ++i) strcat(name, "\xc3\xa9");
    throng_layer_id layer;
    FAILS(throng_influence_find_layer(map, name, &layer), THRONG_NOT_FOUND, "no layer");
    const size_t length = strlen(throng_last_error());
    CHECK(length > 1000 && throng_last_error()[length - 1] == '\xa9');
  }
}

static void fills_a_short_buffer_and_no_more(throng_crowd* crowd) {
  for (int i = 0; i < 3; ++i) add_agent(crowd, -5, (float)i * 2);
  uint32_t count;
  OK(throng_crowd_positions(crowd, NULL, 0, &count));
  CHECK(count == 3);
  throng_vec3 positions[3] = {{0, 0, 0}, {0, 0, 0}, {7, 0, 7}};
  FAILS(throng_crowd_positions(crowd, positions, 2, &count), THRONG_SHORT_BUFFER, "capacity of 3");
  CHECK(count == 3 && is_at(positions[1], -5, 2) && is_at(positions[2], 7, 7));
  FAILS(throng_crowd_positions(crowd, positions, 0, &count), THRONG_SHORT_BUFFER, "capacity of 3");
  REFUSED(throng_crowd_positions(crowd, NULL, 3, &count), "null");
  REFUSED(throng_crowd_positions(crowd, ROOM(positions), NULL), "count is null");
  throng_agent_info agents[3];
  REFUSED(throng_crowd_agents(crowd, agents, 0, 3, &count), "size of throng_agent_info");
}

static void takes_older_structs(throng_crowd* crowd) {
  const uint32_t old_size = offsetof(throng_agent_def, max_speed);
  throng_agent_def def;
  memset(&def, 0xff, sizeof def);
  OK(throng_agent_def_init(&def, old_size));
  CHECK(def.size == old_size && def.height == 2 && isnan(def.max_speed));
  def.radius = 0.75F;
  throng_agent_id agent;
  OK(throng_crowd_add(crowd, at(-5, 0), &def, &agent));
  OK(throng_crowd_agent_def(crowd, agent, SIZED(def)));
  CHECK(def.size == sizeof def && def.radius == 0.75F && def.max_speed == 3.5F && def.go_round);

  const throng_agent_id second = add_agent(crowd, -5, 5);
  uint64_t id_and_user_data[5] = {9, 9, 9, 9, 9};
  uint32_t count;
  OK(throng_crowd_agents(crowd, (throng_agent_info*)id_and_user_data, 16, 2, &count));
  CHECK(id_and_user_data[0] == agent && id_and_user_data[2] == second && id_and_user_data[4] == 9);
}

static void keeps_the_fields_that_an_older_struct_lacks(throng_crowd* crowd) {
  DEFAULTS(throng_agent_def, def);
  def.user_data = 42;
  def.host_moved = 1;
  throng_agent_id agent;
  OK(throng_crowd_add(crowd, at(-5, 0), &def, &agent));
  OK(throng_agent_def_init(&def, offsetof(throng_agent_def, height)));
  def.radius = 0.4F;
  OK(throng_crowd_set_agent_def(crowd, agent, &def));
  OK(throng_crowd_agent_def(crowd, agent, SIZED(def)));
  CHECK(def.radius == 0.4F && def.user_data == 42 && def.host_moved);

  DEFAULTS(throng_filter, filter);
  filter.area_costs[3] = 9;
  OK(throng_crowd_set_filter(crowd, 0, &filter));
  filter.size = offsetof(throng_filter, area_costs);
  filter.exclude = 4;
  OK(throng_crowd_set_filter(crowd, 0, &filter));
  OK(throng_crowd_filter(crowd, 0, SIZED(filter)));
  CHECK(filter.exclude == 4 && filter.area_costs[3] == 9);

  DEFAULTS(throng_avoidance_def, preset);
  preset.impact_weight = 7;
  OK(throng_crowd_set_avoidance(crowd, 0, &preset));
  preset.size = offsetof(throng_avoidance_def, rings);
  preset.directions = 9;
  OK(throng_crowd_set_avoidance(crowd, 0, &preset));
  OK(throng_crowd_avoidance(crowd, 0, SIZED(preset)));
  CHECK(preset.directions == 9 && preset.impact_weight == 7);

  DEFAULTS(throng_volume, box);
  box.half_x = box.half_z = box.yaw = 1;
  throng_obstacle_id obstacle;
  OK(throng_crowd_add_obstacle(crowd, &box, &obstacle));
  box.size = offsetof(throng_volume, height);
  box.base = at(5, 5);
  OK(throng_crowd_move_obstacle(crowd, obstacle, &box));
  OK(throng_crowd_obstacle(crowd, obstacle, SIZED(box)));
  CHECK(is_at(box.base, 5, 5) && box.half_x == 1 && box.yaw == 1);
}

static void takes_arrays_of_older_structs(void) {
  Level level;
  lay_out_level(&level);
  uint32_t polygons[2][3] = {{12, 0, 4}, {12, 4, 4}};
  level.tile.polygons = (const throng_polygon_def*)(const void*)polygons;
  level.tile.polygon_count = 2;
  level.tile.size = offsetof(throng_tile_def, links);
  level.tile.link_count = 0;
  throng_navmesh* mesh;
  OK(throng_navmesh_create(NULL, &level.tile, 1, &mesh));
  throng_navmesh_info info;
  OK(throng_navmesh_describe(mesh, SIZED(info)));
  CHECK(info.polygon_count == 2 && info.high.x == 2);
  polygons[1][0] = 8;
  REFUSED(throng_navmesh_change_tiles(mesh, &level.tile, 1, NULL, 0), "differ in size");
  throng_navmesh_destroy(mesh);
}

static void takes_newer_structs_whose_new_fields_are_unset(throng_crowd* crowd) {
  struct {
    throng_agent_def def;
    uint64_t later;
  } newer = {.later = 9};
  OK(throng_agent_def_init(&newer.def, sizeof newer));
  CHECK(newer.def.size == sizeof newer && newer.later == 0);
  OK(throng_crowd_add(crowd, at(-5, 0), &newer.def, NULL));
  newer.later = 1;
  REFUSED(throng_crowd_add(crowd, at(-5, 0), &newer.def, NULL), "does not have");

  const uint32_t wrong_sizes[] = {0, 7, 0xdeadbeec};
  for (uint32_t i = 0; i < COUNT_OF(wrong_sizes); ++i) {
    newer.def.size = wrong_sizes[i];
    REFUSED(throng_crowd_add(crowd, at(-5, 0), &newer.def, NULL), "size of throng_agent_def");
    REFUSED(throng_agent_def_init(&newer.def, wrong_sizes[i]), "size of throng_agent_def");
  }
}

void test_errors(void) {
  with_a_crowd(refuses_bad_values_and_changes_nothing);
  with_a_crowd(refuses_to_make_what_is_ill_defined);
  with_a_crowd(cuts_a_long_message_between_characters);
  with_a_crowd(fills_a_short_buffer_and_no_more);
  with_a_crowd(takes_older_structs);
  with_a_crowd(keeps_the_fields_that_an_older_struct_lacks);
  with_a_crowd(takes_newer_structs_whose_new_fields_are_unset);
  takes_arrays_of_older_structs();
}
