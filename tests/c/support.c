#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\nThe last error: %s\n", file, line, text, throng_last_error());
  exit(EXIT_FAILURE);
}

int same_bytes(const void* a, const void* b, size_t size) { return memcmp(a, b, size) == 0; }

int error_says(const char* words) { return strstr(throng_last_error(), words) != NULL; }

throng_vec3 at(float x, float z) { return (throng_vec3){x, 0, z}; }

int is_about(float value, float wanted) { return fabsf(value - wanted) < 0.02F; }

int is_at(throng_vec3 point, float x, float z) {
  return is_about(point.x, x) && is_about(point.z, z);
}

void lay_out_level(Level* level) {
  static const float borders[] = {-10, 0, 2, 12, 16, 26};
  static const uint32_t indices[] = {0, 1, 3, 2, 2, 3, 5, 4, 4, 5, 7, 6, 8, 9, 11, 10};
  for (uint32_t i = 0; i < COUNT_OF(level->vertices); ++i) {
    level->vertices[i] = at(borders[i / 2], i % 2 == 0 ? -10.0F : 10.0F);
  }
  for (uint32_t i = 0; i < COUNT_OF(level->polygons); ++i) {
    throng_polygon_def* polygon = &level->polygons[i];
    OK(throng_polygon_def_init(polygon, sizeof *polygon));
    polygon->first_index = 4 * i;
    polygon->index_count = 4;
    polygon->ref = WEST_ROOM + i;
  }
  OK(throng_link_def_init(SIZED(level->link)));
  level->link.start_point = at(11, 0);
  level->link.end_point = at(17, 0);
  level->link.user_data = LINK_USER_DATA;
  level->link.ref = LINK;

  throng_tile_def* tile = &level->tile;
  OK(throng_tile_def_init(tile, sizeof *tile));
  tile->vertices = level->vertices;
  tile->vertex_count = COUNT_OF(level->vertices);
  tile->indices = indices;
  tile->index_count = COUNT_OF(indices);
  tile->polygons = level->polygons;
  tile->polygon_count = COUNT_OF(level->polygons);
  tile->links = &level->link;
  tile->link_count = 1;
}

throng_navmesh* make_mesh(void) {
  Level level;
  lay_out_level(&level);
  DEFAULTS(throng_navmesh_def, def);
  def.agent_radius = 0.6F;
  throng_navmesh* mesh;
  OK(throng_navmesh_create(&def, &level.tile, 1, &mesh));
  return mesh;
}

throng_crowd* make_crowd(const throng_crowd_def* def) {
  throng_navmesh* mesh = make_mesh();
  throng_crowd* crowd;
  OK(throng_crowd_create(mesh, def, &crowd));
  throng_navmesh_destroy(mesh);
  return crowd;
}

void with_a_crowd(void (*test)(throng_crowd* crowd)) {
  throng_crowd* crowd = make_crowd(NULL);
  test(crowd);
  throng_crowd_destroy(crowd);
}

throng_agent_id add_agent(throng_crowd* crowd, float x, float z) {
  throng_agent_id agent;
  OK(throng_crowd_add(crowd, at(x, z), NULL, &agent));
  return agent;
}

throng_agent_info info_of(const throng_crowd* crowd, throng_agent_id agent) {
  throng_agent_info info;
  OK(throng_crowd_agent(crowd, agent, SIZED(info)));
  return info;
}

uint64_t hash_of(const throng_crowd* crowd) {
  uint64_t hash;
  OK(throng_crowd_state_hash(crowd, &hash));
  return hash;
}

void play(throng_crowd* crowd, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) OK(throng_crowd_step(crowd, 1.0F / 30));
}

throng_event await_event(throng_crowd* crowd, uint32_t type) {
  for (int tick = 0;; ++tick) {
    CHECK(tick < 60 * 30);
    play(crowd, 1);
    throng_event events[16];
    uint32_t count;
    OK(throng_crowd_events(crowd, STRIDED(events), &count));
    for (uint32_t i = 0; i < count; ++i) {
      if (events[i].type == type) return events[i];
    }
  }
}
