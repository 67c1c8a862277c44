/* One scenario, with every order and all external control. reference.cpp plays it in C++. */
#include "support.h"

/* A step is split by 256 agents. */
enum { AGENT_COUNT = 300 };

static void give_orders(throng_crowd* crowd, const throng_agent_id* agents, throng_layer_id layer) {
  const throng_move_options move = {sizeof move, 0.5F, 90, 0, 1};
  OK(throng_crowd_move_to(crowd, agents[0], at(20, 3), &move, NULL));
  const throng_vec3 points[] = {at(-3, -8), at(8, 8)};
  const throng_route_options route = {sizeof route, 0.7F, 0.3F, 80, 0, 1};
  OK(throng_crowd_follow_route(crowd, agents[0], ROOM(points), &route, NULL));
  const throng_chase_options chase = {sizeof chase, 2, 70,         1, 3, {1, 0, 0},
                                      40,           1, {-4, 0, 1}, 1, 0, 0};
  OK(throng_crowd_chase(crowd, agents[1], agents[99], &chase, NULL));
  const throng_follow_options follow = {sizeof follow, 1.5F, -1, 0};
  OK(throng_crowd_follow(crowd, agents[2], agents[0], &follow, NULL));
  const throng_group_options group = {sizeof group, 1, 0, 60, 0, 0};
  OK(throng_crowd_move_group(crowd, agents + 20, 40, at(6, 0), &group, NULL));
  const throng_group_options wedge = {sizeof wedge,           0, 0,    0,        1, 0, 0,
                                      THRONG_FORMATION_WEDGE, 3, 0.8F, {0, 0, 1}};
  OK(throng_crowd_move_group(crowd, agents + 60, 9, at(0, 5), &wedge, NULL));
  DEFAULTS(throng_agent_def, cart);
  cart.radius = 0.3F;
  cart.turn_radius = 2;
  cart.reverse_speed = 1;
  OK(throng_crowd_set_agent_def(crowd, agents[70], &cart));
  const throng_formation_slot slots[] = {{1, 0}, {0, -1}, {0, 2}};
  DEFAULTS(throng_group_options, own);
  own.slots = slots;
  own.slot_count = 3;
  own.fixed_slots = 1;
  OK(throng_crowd_move_group(crowd, agents + 70, 3, at(0, -7), &own, NULL));
  const throng_velocity_options later = {sizeof later, 1};
  OK(throng_crowd_hold_velocity(crowd, agents[20], at(1, 2), &later, NULL));
  const throng_flee_options flee = {sizeof flee, 9, 0};
  OK(throng_crowd_flee(crowd, agents[3], layer, &flee, NULL));
  const throng_engage_options engage = {sizeof engage, 2, 4, 0, 0};
  OK(throng_crowd_engage(crowd, agents[4], agents[200], &engage, NULL));
}

static void lend_a_hand(throng_crowd* crowd, const throng_agent_id* agents) {
  OK(throng_crowd_set_position(crowd, agents[5], at(-6, -9.5F)));
  OK(throng_crowd_teleport(crowd, agents[6], at(22, 5)));
  OK(throng_crowd_set_velocity(crowd, agents[7], at(0, 3)));
  OK(throng_crowd_face(crowd, agents[8], at(-1, 0)));
  OK(throng_crowd_knock_back(crowd, agents[9], at(1, 1), 0.3F));
  OK(throng_crowd_pause(crowd, agents[21]));
  OK(throng_crowd_pause(crowd, agents[22]));
  OK(throng_crowd_resume(crowd, agents[22]));
  OK(throng_crowd_stop(crowd, agents[23]));
}

static uint64_t hash_through_c(uint32_t threads, throng_tasks tasks) {
  const throng_crowd_def def = {sizeof def, {1, 2, 3}, 500, 0.02F, 0.5F, threads, tasks, {0}};
  throng_crowd* crowd = make_crowd(&def);
  DEFAULTS(throng_agent_def, small);
  small.radius = 0.3F;
  throng_agent_id agents[AGENT_COUNT];
  for (int i = 0; i < AGENT_COUNT; ++i) {
    const int row = i / 20;
    OK(throng_crowd_add(crowd, at((float)(i % 20 - 9), (float)(row - 8)), &small, &agents[i]));
  }

  throng_influence* map;
  OK(throng_crowd_influence(crowd, &map));
  throng_layer_id layer;
  OK(throng_influence_add_layer(map, "danger", NULL, &layer));
  const throng_stamp cone = {
      sizeof cone, THRONG_SHAPE_CONE, THRONG_FALLOFF_QUADRATIC, 7, 5, 0, 0.9F, 0.4F, 0, 0, NULL};
  OK(throng_crowd_emit(crowd, agents[0], layer, &cone, NULL));
  const throng_stamp ring = {
      sizeof ring, THRONG_SHAPE_RING, THRONG_FALLOFF_CONSTANT, 6, 3, 1, 0.5F, 0, 0, 0, NULL};
  const throng_source_options timed = {sizeof timed, {1, 0, 0}, {0, 0, 1}, 0.2F, 5, 0, 11};
  OK(throng_influence_add_source(map, layer, at(-4, -5), &ring, &timed, NULL));
  OK(throng_crowd_avoid(crowd, agents[1], layer, 2));

  give_orders(crowd, agents, layer);
  play(crowd, 10);
  lend_a_hand(crowd, agents);
  play(crowd, 10);
  const uint64_t hash = hash_of(crowd);
  throng_crowd_destroy(crowd);
  return hash;
}

static void run_backwards(void* batches, uint32_t count, throng_job job, void* data) {
  ++*(int*)batches;
  while (count > 0) job(data, --count);
}

/* Enough agents and sources that the work is shared out. It destroys the pool, which may be null.
 */
static uint64_t hash_once_the_pool_is_destroyed(throng_pool* pool) {
  DEFAULTS(throng_crowd_def, def);
  DEFAULTS(throng_influence_def, map_def);
  if (pool != NULL) OK(throng_pool_tasks(pool, &def.tasks));
  map_def.tasks = def.tasks;
  throng_crowd* crowd = make_crowd(&def);
  const throng_grid_def grid = {sizeof grid, 128, 128, {0, 0, 0}, 0, 0, NULL};
  throng_influence* map;
  OK(throng_influence_create_on_grid(&grid, &map_def, &map));
  throng_pool_destroy(pool);

  throng_layer_id layer;
  OK(throng_influence_add_layer(map, "danger", NULL, &layer));
  DEFAULTS(throng_stamp, stamp);
  stamp.radius = 9;
  for (int i = 0; i < 600; ++i) {
    const int column = i % 24, row = i / 24;
    const float x = (float)column, z = (float)row;
    const throng_agent_id agent = add_agent(crowd, 0.8F * x - 9, 0.7F * z - 9);
    OK(throng_crowd_move_to(crowd, agent, at(8, 0), NULL, NULL));
    OK(throng_influence_add_source(map, layer, at(4 * x, 4 * z), &stamp, NULL, NULL));
  }
  play(crowd, 3);
  const uint64_t crowd_hash = hash_of(crowd);
  throng_crowd_destroy(crowd);
  OK(throng_influence_refresh(map));
  uint64_t map_hash;
  OK(throng_influence_state_hash(map, &map_hash));
  throng_influence_destroy(map);
  return crowd_hash ^ map_hash;
}

void test_same_bits(void) {
  CHECK(versions_agree());
  const uint64_t wanted = hash_through_cpp();
  const throng_tasks no_hook = {NULL, NULL};
  CHECK(hash_through_c(1, no_hook) == wanted);
  CHECK(hash_through_c(3, no_hook) == wanted);

  int batches = 0;
  CHECK(hash_through_c(1, (throng_tasks){run_backwards, &batches}) == wanted && batches > 0);

  throng_pool* pool;
  OK(throng_pool_create(2, &pool));
  DEFAULTS(throng_crowd_def, def);
  OK(throng_pool_tasks(pool, &def.tasks));
  CHECK(hash_through_c(1, def.tasks) == wanted);

  OK(throng_pool_thread_count(pool, &def.threads));
  throng_navmesh* mesh = make_mesh();
  throng_crowd* crowd;
  REFUSED(throng_crowd_create(mesh, &def, &crowd), "threads is 2");
  throng_navmesh_destroy(mesh);
  CHECK(hash_once_the_pool_is_destroyed(pool) == hash_once_the_pool_is_destroyed(NULL));
}
