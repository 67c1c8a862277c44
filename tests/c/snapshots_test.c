#include <stdlib.h>
#include <string.h>

#include "support.h"

typedef struct Bytes {
  char* data;
  uint64_t size;
} Bytes;

static Bytes save(const throng_crowd* crowd, const throng_save_options* options) {
  Bytes bytes;
  OK(throng_crowd_save(crowd, options, NULL, 0, &bytes.size));
  bytes.data = malloc(bytes.size);
  uint64_t size;
  FAILS(throng_crowd_save(crowd, options, bytes.data, bytes.size - 1, &size), THRONG_SHORT_BUFFER,
        "capacity");
  CHECK(size == bytes.size);
  OK(throng_crowd_save(crowd, options, bytes.data, bytes.size, &size));
  return bytes;
}

static void goes_on_bit_for_bit(throng_crowd* crowd, throng_crowd* other, throng_agent_id agent) {
  throng_influence* map;
  OK(throng_crowd_influence(other, &map));
  const Bytes bytes = save(crowd, NULL);
  const uint64_t empty = hash_of(other);
  FAILS(throng_crowd_restore(other, bytes.data, bytes.size - 1, NULL, NULL, 0), THRONG_BAD_DATA,
        "");
  throng_restore_info info;
  REFUSED(throng_crowd_restore(other, bytes.data, bytes.size, NULL, &info, 0), "size");
  CHECK(hash_of(other) == empty);

  OK(throng_crowd_restore(other, bytes.data, bytes.size, NULL, SIZED(info)));
  free(bytes.data);
  CHECK(info.exact && info.note[0] == '\0');
  play(crowd, 10);
  play(other, 10);
  CHECK(hash_of(other) == hash_of(crowd) && info_of(other, agent).state == THRONG_STATE_MOVING);
  throng_layer_id layer;
  OK(throng_influence_find_layer(map, "danger", &layer));
}

static void says_why_it_plans_afresh(throng_crowd* crowd, throng_crowd* other,
                                     throng_agent_id agent) {
  const throng_save_options small = {sizeof small, 0};
  const throng_restore_options wary = {sizeof wary, 0, 0};
  const Bytes durable = save(crowd, &small);
  const Bytes whole = save(crowd, NULL);
  CHECK(durable.size < whole.size);
  throng_restore_info info;
  OK(throng_crowd_restore(other, whole.data, whole.size, &wary, SIZED(info)));
  CHECK(!info.exact && strstr(info.note, "exact") != NULL);
  OK(throng_crowd_restore(other, durable.data, durable.size, NULL, SIZED(info)));
  CHECK(!info.exact && await_event(other, THRONG_EVENT_ARRIVED).agent == agent);
  free(durable.data);
  free(whole.data);
}

static void hands_an_agent_over(throng_crowd* crowd, throng_crowd* other, throng_agent_id agent) {
  DEFAULTS(throng_chase_options, then);
  then.queue = 1;
  then.end_on_arrival = 1;
  OK(throng_crowd_chase(crowd, agent, add_agent(crowd, 5, 8), &then, NULL));
  throng_influence* map;
  throng_layer_id layer;
  OK(throng_crowd_influence(crowd, &map));
  OK(throng_influence_find_layer(map, "danger", &layer));
  DEFAULTS(throng_stamp, stamp);
  stamp.radius = 2;
  OK(throng_crowd_emit(crowd, agent, layer, &stamp, NULL));
  OK(throng_crowd_influence(other, &map));
  OK(throng_influence_add_layer(map, "danger", NULL, NULL));
  char bytes[4096];
  uint64_t size;
  OK(throng_crowd_export_agent(crowd, agent, bytes, sizeof bytes, &size));
  throng_import_info info = {7, 7, 7};
  FAILS(throng_crowd_import_agent(other, bytes, size - 1, NULL, SIZED(info)), THRONG_BAD_DATA, "");
  CHECK(info.agent == 0 && info.order_count == 0 && info.source_count == 0);
  REFUSED(throng_crowd_import_agent(other, bytes, size, NULL, &info, 0), "size");

  DEFAULTS(throng_import_options, options);
  options.has_position = 1;
  options.position = at(4, 4);
  options.quarry = add_agent(other, 5, -8);
  throng_order_id orders[2] = {0, 0};
  throng_source_id sources[2] = {0, 0};
  options.order_capacity = 1;
  options.source_capacity = 2;
  REFUSED(throng_crowd_import_agent(other, bytes, size, &options, NULL, 0), "orders");
  options.orders = orders;
  REFUSED(throng_crowd_import_agent(other, bytes, size, &options, NULL, 0), "sources");
  options.sources = sources;
  OK(throng_crowd_import_agent(other, bytes, size, &options, SIZED(info)));
  CHECK(is_at(info_of(other, info.agent).position, 4, 4));
  CHECK(info.order_count == 2 && orders[1] == 0 && info.source_count == 1 && sources[1] == 0);
  OK(throng_influence_remove_source(map, sources[0]));
  CHECK(await_event(other, THRONG_EVENT_ARRIVED).order == orders[0]);
  CHECK(await_event(other, THRONG_EVENT_ARRIVED).position.z < -5);
  uint32_t count;
  OK(throng_crowd_agent_count(other, &count));
  CHECK(count == 2);
}

static void restores_a_map_that_stands_alone(void) {
  const throng_grid_def grid = {sizeof grid, 8, 8, {0, 0, 0}, 0, 0, NULL};
  throng_influence* maps[2];
  for (int i = 0; i < 2; ++i) OK(throng_influence_create_on_grid(&grid, NULL, &maps[i]));
  OK(throng_influence_add_layer(maps[0], "danger", NULL, NULL));
  uint64_t size, hashes[2];
  for (int i = 0; i < 2; ++i) OK(throng_influence_state_hash(maps[i], &hashes[i]));
  CHECK(hashes[0] != hashes[1]);

  char bytes[1 << 14];
  OK(throng_influence_save(maps[0], NULL, bytes, sizeof bytes, &size));
  OK(throng_influence_restore(maps[1], bytes, size, NULL, NULL, 0));
  OK(throng_influence_state_hash(maps[1], &hashes[1]));
  CHECK(hashes[0] == hashes[1]);
  for (int i = 0; i < 2; ++i) throng_influence_destroy(maps[i]);
}

void test_snapshots(void) {
  void (*const cases[])(throng_crowd*, throng_crowd*, throng_agent_id) = {
      goes_on_bit_for_bit, says_why_it_plans_afresh, hands_an_agent_over};
  for (uint32_t i = 0; i < COUNT_OF(cases); ++i) {
    throng_crowd* crowd = make_crowd(NULL);
    throng_crowd* other = make_crowd(NULL);
    throng_influence* map;
    OK(throng_crowd_influence(crowd, &map));
    OK(throng_influence_add_layer(map, "danger", NULL, NULL));
    const throng_agent_id agent = add_agent(crowd, -8, 0);
    OK(throng_crowd_move_to(crowd, agent, at(8, 0), NULL, NULL));
    play(crowd, 10);
    cases[i](crowd, other, agent);
    throng_crowd_destroy(crowd);
    throng_crowd_destroy(other);
  }
  restores_a_map_that_stands_alone();
}
