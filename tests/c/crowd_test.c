#include <string.h>

#include "support.h"

static void reports_an_arrival(throng_crowd* crowd) {
  DEFAULTS(throng_agent_def, def);
  def.user_data = UINT64_MAX - 1;
  throng_agent_id agent;
  OK(throng_crowd_add(crowd, at(-5, 0), &def, &agent));
  throng_order_id order;
  OK(throng_crowd_move_to(crowd, agent, at(5, 0), NULL, &order));
  play(crowd, 1);

  throng_step_stats stats;
  OK(throng_crowd_stats(crowd, SIZED(stats)));
  CHECK(stats.awake == 1 && stats.planning == 0);
  uint32_t count;
  throng_phase_time phases[32];
  OK(throng_crowd_phase_times(crowd, STRIDED(phases), &count));
  CHECK(count > 1 && strcmp(phases[0].name, "orders") == 0 && phases[0].milliseconds > 0);
  const throng_agent_info info = info_of(crowd, agent);
  CHECK(info.id == agent && info.order == order && info.polygon == WEST_ROOM);
  CHECK(info.radius == def.radius && info.user_data == def.user_data);

  const throng_event event = await_event(crowd, THRONG_EVENT_ARRIVED);
  CHECK(event.agent == agent && event.order == order && event.user_data == def.user_data);
  CHECK(event.position.x > 4.5F);
  CHECK(throng_ends_order(event.type) && !throng_ends_order(THRONG_EVENT_LINK_STARTED));
  CHECK(event.cause.reason == THRONG_REASON_NONE);

  DEFAULTS(throng_move_options, short_way);
  short_way.max_length = 1;
  OK(throng_crowd_move_to(crowd, agent, at(-5, 0), &short_way, &order));
  CHECK(await_event(crowd, THRONG_EVENT_TOO_FAR).cause.reason == THRONG_REASON_TOO_FAR);
  play(crowd, 30);
  const throng_cause cause = info_of(crowd, agent).cause;
  CHECK(cause.reason == THRONG_REASON_TOO_FAR && cause.agent == 0 && cause.seconds > 0.9F);
}

static void reads_in_bulk_past_a_removed_agent(throng_crowd* crowd) {
  const throng_agent_id walker = add_agent(crowd, -8, 0);
  const throng_agent_id gone = add_agent(crowd, -8, 3);
  const throng_agent_id idler = add_agent(crowd, -8, 6);
  OK(throng_crowd_remove(crowd, gone));
  OK(throng_crowd_hold_velocity(crowd, walker, at(2, 0), NULL, NULL));
  play(crowd, 30);

  uint32_t count;
  OK(throng_crowd_agent_count(crowd, &count));
  CHECK(count == 2);
  throng_agent_info agents[2];
  throng_agent_id ids[2];
  throng_vec3 positions[2], velocities[2], facings[2];
  uint32_t states[2];
  OK(throng_crowd_agents(crowd, STRIDED(agents), &count));
  OK(throng_crowd_ids(crowd, ROOM(ids), &count));
  OK(throng_crowd_positions(crowd, ROOM(positions), &count));
  OK(throng_crowd_velocities(crowd, ROOM(velocities), &count));
  OK(throng_crowd_facings(crowd, ROOM(facings), &count));
  OK(throng_crowd_states(crowd, ROOM(states), &count));
  CHECK(count == 2 && ids[0] == walker && ids[1] == idler && (uint32_t)idler == 2);
  CHECK(positions[0].x > -7 && is_at(positions[1], -8, 6));
  CHECK(is_at(velocities[0], 2, 0) && is_at(velocities[1], 0, 0) && is_at(facings[0], 1, 0));
  CHECK(states[0] == THRONG_STATE_MOVING && states[1] == THRONG_STATE_IDLE);
  CHECK(agents[0].position.x == positions[0].x && agents[0].velocity.x == velocities[0].x);
  CHECK(agents[0].facing.x == facings[0].x && agents[0].state == states[0]);

  OK(throng_crowd_find_changed(crowd, ROOM(ids), &count));
  CHECK(count == 1 && ids[0] == walker);
  DEFAULTS(throng_volume, volume);
  volume.base = at(-8, 6);
  volume.radius = 1;
  OK(throng_crowd_find_agents(crowd, &volume, NULL, ROOM(ids), &count));
  CHECK(count == 1 && ids[0] == idler);
  DEFAULTS(throng_find_options, others);
  others.collision_mask = 2;
  OK(throng_crowd_find_agents(crowd, &volume, &others, ROOM(ids), &count));
  CHECK(count == 0);
}

static void gives_settings_back_as_they_were_set(throng_crowd* crowd) {
  DEFAULTS(throng_filter, filter);
  filter.include = 3;
  filter.exclude = 8;
  filter.area_costs[THRONG_AREA_COUNT - 1] = 5;
  throng_filter_id filter_id;
  OK(throng_crowd_add_filter(crowd, &filter, &filter_id));
  filter.area_costs[0] = 2;
  OK(throng_crowd_set_filter(crowd, filter_id, &filter));
  throng_filter same_filter;
  OK(throng_crowd_filter(crowd, filter_id, SIZED(same_filter)));
  CHECK(filter_id == 1 && SAME_BYTES(filter, same_filter));

  throng_avoidance_id preset_id;
  OK(throng_crowd_add_avoidance(crowd, NULL, &preset_id));
  const throng_avoidance_def preset = {
      sizeof preset, THRONG_PATTERN_GRID, 7, 2, 3, 5, 1, 0.25F, 2.5F, 4, 6, 8, 9};
  OK(throng_crowd_set_avoidance(crowd, preset_id, &preset));
  throng_avoidance_def same_preset;
  OK(throng_crowd_avoidance(crowd, preset_id, SIZED(same_preset)));
  CHECK(SAME_BYTES(preset, same_preset));

  /* Every field differs from its default. */
  const throng_agent_def def = {sizeof def, 0.7F, 1.5F, 4,  5,         6,         7,  8, 9, 10,
                                -11,        12,   13,   14, filter_id, preset_id, 15, 0, 0, 1,
                                0,          0,    0,    0,  1,         1,         1,  1, 0};
  const throng_agent_id agent = add_agent(crowd, -5, 0);
  OK(throng_crowd_set_agent_def(crowd, agent, &def));
  throng_agent_def same_def;
  OK(throng_crowd_agent_def(crowd, agent, SIZED(same_def)));
  CHECK(SAME_BYTES(def, same_def));
}

static void lets_the_host_carry_an_agent_over_a_link(throng_crowd* crowd) {
  DEFAULTS(throng_agent_def, def);
  def.manual_links = 1;
  throng_agent_id agent;
  OK(throng_crowd_add(crowd, at(9, 0), &def, &agent));
  OK(throng_crowd_move_to(crowd, agent, at(22, 0), NULL, NULL));
  CHECK(await_event(crowd, THRONG_EVENT_LINK_STARTED).link == LINK);
  throng_link_crossing crossing;
  OK(throng_crowd_crossing(crowd, agent, SIZED(crossing)));
  CHECK(crossing.link == LINK && crossing.user_data == LINK_USER_DATA);
  CHECK(is_at(crossing.start_point, 11, 0) && is_at(crossing.end_point, 17, 0));

  OK(throng_crowd_abort_link(crowd, agent));
  CHECK(info_of(crowd, agent).polygon == EAST_ROOM);
  await_event(crowd, THRONG_EVENT_LINK_STARTED);
  OK(throng_crowd_finish_link(crowd, agent));
  CHECK(is_at(info_of(crowd, agent).position, 17, 0));
}

static void shuts_a_door(throng_crowd* crowd) {
  const throng_polygon_ref threshold = THRESHOLD;
  throng_door_id door;
  OK(throng_crowd_add_door(crowd, &threshold, 1, &door));
  float distance;
  OK(throng_crowd_walking_distance(crowd, at(-5, 0), at(5, 0), NULL, &distance));
  CHECK(is_about(distance, 10));
  OK(throng_crowd_set_door_open(crowd, door, 0));
  FAILS(throng_crowd_walking_distance(crowd, at(-5, 0), at(5, 0), NULL, &distance),
        THRONG_NOT_FOUND, "no way");

  uint32_t count, open = 1;
  uint64_t list[2];
  OK(throng_crowd_door_open(crowd, door, &open));
  OK(throng_crowd_door_polygons(crowd, door, ROOM(list), &count));
  CHECK(!open && count == 1 && list[0] == THRESHOLD);
  OK(throng_crowd_doors(crowd, ROOM(list), &count));
  CHECK(count == 1 && list[0] == door);
  OK(throng_crowd_remove_door(crowd, door));
  FAILS(throng_crowd_door_open(crowd, door, &open), THRONG_STALE_HANDLE, "door");
}

static void tries_an_obstacle(throng_crowd* crowd) {
  const throng_volume wall = {sizeof wall, {0, 0, 0}, 3, 0, 1, 50, 0};
  DEFAULTS(throng_way_def, way);
  way.start_point = at(-5, 0);
  way.end_point = at(5, 0);
  throng_way_info ways[1];
  uint32_t blocks, count;
  OK(throng_crowd_would_block(crowd, &wall, 1, &way, 1, NULL, 0, &blocks, ways, sizeof ways[0], 1,
                              &count));
  CHECK(blocks && count == 1 && ways[0].is_cut_off && !ways[0].is_open);
  OK(throng_crowd_would_block(crowd, NULL, 0, &way, 1, NULL, 0, &blocks, ways, sizeof ways[0], 1,
                              &count));
  CHECK(!blocks && ways[0].is_open && is_about(ways[0].distance, 10));
}

static void puts_an_obstacle_in_the_way(throng_crowd* crowd) {
  throng_volume box = {sizeof box, {-5, 0, 5}, 3, 0, 1, 2, 0};
  throng_obstacle_id obstacle;
  OK(throng_crowd_add_obstacle(crowd, &box, &obstacle));
  box.base = at(5, 0);
  OK(throng_crowd_move_obstacle(crowd, obstacle, &box));
  throng_volume same;
  OK(throng_crowd_obstacle(crowd, obstacle, SIZED(same)));
  CHECK(SAME_BYTES(box, same));

  DEFAULTS(throng_walker_options, giant);
  giant.radius = 2;
  throng_ray_hit hit;
  OK(throng_crowd_raycast(crowd, at(-5, 0), at(9, 0), &giant, SIZED(hit)));
  CHECK(hit.hit && hit.position.x > 1.8F && hit.position.x < 2.2F);
  throng_path* path;
  OK(throng_path_create(&path));
  OK(throng_crowd_find_path(crowd, at(-5, 0), at(9, 0), NULL, path));
  throng_path_info info;
  OK(throng_path_describe(path, SIZED(info)));
  CHECK(!info.partial && info.length > 14.5F);
  throng_path_destroy(path);

  uint32_t count;
  throng_obstacle_id listed[1];
  OK(throng_crowd_obstacles(crowd, ROOM(listed), &count));
  CHECK(count == 1 && listed[0] == obstacle);
  OK(throng_crowd_remove_obstacle(crowd, obstacle));
  OK(throng_crowd_obstacles(crowd, ROOM(listed), &count));
  CHECK(count == 0);
}

static void follows_a_change_of_its_mesh(throng_crowd* crowd) {
  const throng_agent_id agent = add_agent(crowd, -5, 0);
  throng_navmesh* mesh;
  OK(throng_crowd_mesh(crowd, &mesh));
  const throng_tile_key key = {0, 0, 0};
  OK(throng_navmesh_change_tiles(mesh, NULL, 0, &key, 1));
  throng_navmesh_destroy(mesh);
  CHECK(await_event(crowd, THRONG_EVENT_LEFT_MESH).agent == agent);
  CHECK(info_of(crowd, agent).state == THRONG_STATE_OFF_MESH);
}

static void notices_chases_and_goes_home(throng_crowd* crowd) {
  DEFAULTS(throng_agent_def, def);
  def.host_moved = 1;
  throng_agent_id player;
  OK(throng_crowd_add(crowd, at(-4, 0), &def, &player));
  const throng_agent_id wolf = add_agent(crowd, -8, 0);
  throng_slide_info slid;
  OK(throng_crowd_slide(crowd, player, at(-9, 0), SIZED(slid)));
  CHECK(slid.blocked_by == wolf && slid.polygon == WEST_ROOM);
  CHECK(slid.position.x > -6.81F && slid.position.x < -6.79F);

  DEFAULTS(throng_watch_options, watch);
  watch.range = 5;
  OK(throng_crowd_watch(crowd, wolf, &watch));
  CHECK(await_event(crowd, THRONG_EVENT_NOTICED).other == player);
  throng_agent_id noticed;
  uint32_t count;
  OK(throng_crowd_find_noticed(crowd, wolf, &noticed, 1, &count));
  CHECK(count == 1 && noticed == player);
  OK(throng_crowd_stop_watching(crowd, wolf));
  CHECK(await_event(crowd, THRONG_EVENT_LOST_TRACK).other == player);

  DEFAULTS(throng_engage_options, engage);
  engage.max_range = 3;
  engage.leash = 4;
  engage.go_home = 1;
  OK(throng_crowd_engage(crowd, wolf, player, &engage, NULL));
  CHECK(await_event(crowd, THRONG_EVENT_ENTERED_REACH).other == player);
  OK(throng_crowd_set_velocity(crowd, player, at(2, 0)));
  CHECK(await_event(crowd, THRONG_EVENT_TURNED_HOME).agent == wolf);
  CHECK(await_event(crowd, THRONG_EVENT_TOO_FAR).position.x < -7.9F);
  CHECK(info_of(crowd, wolf).state == THRONG_STATE_LEASH_SPENT);
}

static void patrols_and_wanders(throng_crowd* crowd) {
  const throng_agent_id guard = add_agent(crowd, -5, 0);
  const throng_vec3 points[] = {at(5, 0), at(-5, 0)};
  DEFAULTS(throng_patrol_options, patrol);
  patrol.speed = 1;
  OK(throng_crowd_patrol(crowd, guard, points, 2, &patrol, NULL));
  play(crowd, 30);
  CHECK(info_of(crowd, guard).velocity.x > 0.99F && info_of(crowd, guard).velocity.x < 1.01F);

  DEFAULTS(throng_wander_options, wander);
  wander.range = 1;
  OK(throng_crowd_wander(crowd, guard, at(-8, 0), &wander, NULL));
  play(crowd, 90);
  CHECK(info_of(crowd, guard).position.x < -6.9F);
}

typedef struct Unit {
  throng_vec3 position;
  uint32_t state;
  throng_vec3 goal;
} Unit;

static void adds_sends_and_reads_many_in_the_hosts_own_structs(throng_crowd* crowd) {
  Unit units[2] = {{{-8, 0, 0}, 99, {-4, 0, 0}}, {{-8, 0, 5}, 99, {-4, 0, 5}}};
  throng_agent_def defs[2];
  for (uint32_t i = 0; i < 2; ++i) {
    OK(throng_agent_def_init(&defs[i], sizeof defs[i]));
    defs[i].user_data = 70 + i;
  }
  throng_agent_id ids[2];
  throng_order_id orders[2];
  OK(throng_crowd_add_many(crowd, &units[0].position, sizeof(Unit), 2, ROOM(defs), ids));
  OK(throng_crowd_move_many(crowd, ROOM(ids), &units[0].goal, sizeof(Unit), NULL, orders));
  CHECK(is_at(info_of(crowd, ids[1]).position, -8, 5) && info_of(crowd, ids[1]).order == orders[1]);
  play(crowd, 90);

  uint64_t user_data[2] = {0, 0};
  DEFAULTS(throng_agent_arrays, arrays);
  arrays.positions = (throng_strided_span){&units[0].position, sizeof(Unit), 0};
  arrays.states = (throng_strided_span){&units[0].state, sizeof(Unit), 0};
  arrays.user_data.first = user_data;
  uint32_t count;
  FAILS(throng_crowd_read_all(crowd, &arrays, 1, &count), THRONG_SHORT_BUFFER, "capacity of 2");
  CHECK(count == 2 && units[0].state == THRONG_STATE_ARRIVED && units[1].state == 99);
  OK(throng_crowd_read_all(crowd, &arrays, 2, &count));
  CHECK(units[1].position.x > -4.5F && is_at(units[1].goal, -4, 5) && user_data[1] == 71);
  OK(throng_crowd_read_many(crowd, &ids[1], 1, &arrays));
  CHECK(user_data[0] == 71);

  OK(throng_crowd_remove(crowd, ids[1]));
  FAILS(throng_crowd_read_many(crowd, ROOM(ids), &arrays), THRONG_STALE_HANDLE, "entry 1: ");
  REFUSED(throng_crowd_move_many(crowd, ids, 1, NULL, 0, NULL, NULL), "goals is null");
  REFUSED(throng_crowd_add_many(crowd, &units[0].goal, 4, 2, NULL, 0, NULL), "stride of positions");
}

void test_crowd(void) {
  with_a_crowd(adds_sends_and_reads_many_in_the_hosts_own_structs);
  with_a_crowd(notices_chases_and_goes_home);
  with_a_crowd(patrols_and_wanders);
  with_a_crowd(reports_an_arrival);
  with_a_crowd(reads_in_bulk_past_a_removed_agent);
  with_a_crowd(gives_settings_back_as_they_were_set);
  with_a_crowd(lets_the_host_carry_an_agent_over_a_link);
  with_a_crowd(shuts_a_door);
  with_a_crowd(tries_an_obstacle);
  with_a_crowd(puts_an_obstacle_in_the_way);
  with_a_crowd(follows_a_change_of_its_mesh);
}
