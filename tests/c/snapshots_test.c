#include <stdlib.h>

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
  void (*const cases[])(throng_crowd*, throng_crowd*, throng_agent_id) = {goes_on_bit_for_bit};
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
