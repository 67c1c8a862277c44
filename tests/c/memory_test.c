/* The host's allocator, and what happens when it fails at each allocation in turn. */
#include <stdlib.h>

#include "support.h"

enum { MOST_BLOCKS = 4096 };

/* It knows its blocks, so it can check each release. */
typedef struct Heap {
  long allowed; /* Allocations until one fails. Those after it succeed again. */
  size_t count;
  struct {
    void* raw;
    void* block;
    uint64_t bytes;
  } live[MOST_BLOCKS];
} Heap;

static Heap heap;

static void* allocate(void* context, uint64_t bytes, uint64_t alignment) {
  CHECK(context == &heap && heap.count < MOST_BLOCKS);
  if (heap.allowed-- == 0) return NULL;
  char* raw = malloc(bytes + alignment);
  heap.live[heap.count].raw = raw;
  heap.live[heap.count].bytes = bytes;
  return heap.live[heap.count++].block = raw + (alignment - (uintptr_t)raw % alignment);
}

static void release(void* context, void* block, uint64_t bytes, uint64_t alignment) {
  size_t i = 0;
  while (i < heap.count && heap.live[i].block != block) ++i;
  CHECK(context == &heap && i < heap.count);
  CHECK(heap.live[i].bytes == bytes && (uintptr_t)block % alignment == 0);
  free(heap.live[i].raw);
  heap.live[i] = heap.live[--heap.count];
}

static const throng_allocator hook = {allocate, release, &heap};

typedef struct Game {
  throng_navmesh* mesh;
  throng_crowd* crowd;
  throng_path* path;
  throng_agent_id scout;
} Game;

/* Ends the game at its first failure, after which `then` must hold. */
#define TRY(call, then)                                      \
  do {                                                       \
    const throng_result result = (call);                     \
    if (result != THRONG_OK) {                               \
      FAILS(result, THRONG_OUT_OF_MEMORY, "memory ran out"); \
      CHECK(then);                                           \
      return 0;                                              \
    }                                                        \
  } while (0)

static int is_broken(const throng_crowd* crowd) {
  uint32_t count;
  return throng_crowd_agent_count(crowd, &count) == THRONG_OUT_OF_MEMORY && error_says("destroyed");
}

static int mesh_works(const throng_navmesh* mesh) {
  throng_mesh_point point;
  return throng_navmesh_nearest_point(mesh, at(0, 0), NULL, SIZED(point)) == THRONG_OK;
}

#define CHANGE(call) TRY(call, is_broken(game->crowd) && mesh_works(game->mesh))

static int populate(Game* game) {
  throng_influence* map;
  OK(throng_crowd_influence(game->crowd, &map));
  throng_layer_id layer;
  CHANGE(throng_influence_add_layer(map, "danger", NULL, &layer));
  throng_agent_id ogre;
  CHANGE(throng_crowd_add(game->crowd, at(0, 0), NULL, &ogre));
  CHANGE(throng_crowd_add(game->crowd, at(-4, 0), NULL, &game->scout));
  DEFAULTS(throng_stamp, stamp);
  stamp.radius = 3;
  CHANGE(throng_crowd_emit(game->crowd, ogre, layer, &stamp, NULL));
  CHANGE(throng_crowd_avoid(game->crowd, game->scout, layer, 1));
  CHANGE(throng_crowd_move_to(game->crowd, game->scout, at(20, 0), NULL, NULL));
  CHANGE(throng_crowd_chase(game->crowd, ogre, game->scout, NULL, NULL));
  const throng_volume post = {sizeof post, {6, 0, 0}, 2, 1, 0, 0, 0};
  CHANGE(throng_crowd_add_obstacle(game->crowd, &post, NULL));
  for (int tick = 0; tick < 8; ++tick) CHANGE(throng_crowd_step(game->crowd, 0.05F));
  return 1;
}

static int play_to_the_end(Game* game) {
  Level level;
  lay_out_level(&level);
  DEFAULTS(throng_navmesh_def, mesh_def);
  mesh_def.allocator = hook;
  TRY(throng_navmesh_create(&mesh_def, &level.tile, 1, &game->mesh), game->mesh == NULL);
  DEFAULTS(throng_crowd_def, def);
  def.allocator = hook;
  TRY(throng_crowd_create(game->mesh, &def, &game->crowd),
      game->crowd == NULL && mesh_works(game->mesh));
  if (!populate(game)) return 0;

  const uint64_t hash = hash_of(game->crowd);
  TRY(throng_crowd_find_path(game->crowd, at(-5, 0), at(20, 0), NULL, game->path),
      hash_of(game->crowd) == hash &&
          throng_crowd_find_path(game->crowd, at(-5, 0), at(20, 0), NULL, game->path) == THRONG_OK);

  static char snapshot[1 << 20];
  uint64_t size;
  TRY(throng_crowd_save(game->crowd, NULL, snapshot, sizeof snapshot, &size),
      hash_of(game->crowd) == hash);
  CHANGE(throng_crowd_restore(game->crowd, snapshot, size, NULL, NULL, 0));
  TRY(throng_crowd_export_agent(game->crowd, game->scout, snapshot, sizeof snapshot, &size),
      !is_broken(game->crowd));
  CHANGE(throng_crowd_import_agent(game->crowd, snapshot, size, NULL, NULL, 0));
  TRY(throng_navmesh_change_tiles(game->mesh, &level.tile, 1, NULL, 0),
      is_broken(game->crowd) && !mesh_works(game->mesh));
  return 1;
}

static void survives_each_failed_allocation(void) {
  long failures = 0;
  for (int ended = 0; !ended; ++failures) {
    Game game = {NULL, NULL, NULL, 0};
    OK(throng_path_create(&game.path));
    heap.allowed = failures;
    ended = play_to_the_end(&game);
    CHECK(ended == (heap.allowed >= 0));
    throng_navmesh_destroy(game.mesh);
    throng_crowd_destroy(game.crowd);
    throng_path_destroy(game.path);
    CHECK(heap.count == 0);
  }
  CHECK(failures > 100);
}

static void refuses_half_an_allocator(void) {
  DEFAULTS(throng_navmesh_def, def);
  def.allocator.allocate = allocate;
  throng_navmesh* mesh;
  REFUSED(throng_navmesh_create(&def, NULL, 0, &mesh), "both allocate and release");
}

void test_memory(void) {
  survives_each_failed_allocation();
  refuses_half_an_allocator();
}
