/* Checks, and the level that the tests share. */
#ifndef THRONG_TESTS_SUPPORT_H
#define THRONG_TESTS_SUPPORT_H

#include <stddef.h>
#include <throng/throng.h>

/* Each ends the program if it does not hold. */
#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == THRONG_OK)
#define FAILS(call, code, words) CHECK((call) == (code) && error_says(words))
#define REFUSED(call, words) FAILS(call, THRONG_INVALID_ARGUMENT, words)

/* For a struct that has been through the library and back. None of them has padding. */
#define SAME_BYTES(a, b) same_bytes(&(a), &(b), sizeof(a))

/* Declares a struct with its defaults. */
#define DEFAULTS(type, name) \
  type name;                 \
  OK(type##_init(&name, sizeof name))

/* The arguments for a struct, and for lists, that the library writes. */
#define SIZED(place) &(place), sizeof(place)
#define COUNT_OF(array) (uint32_t)(sizeof(array) / sizeof(array)[0])
#define ROOM(array) (array), COUNT_OF(array)
#define STRIDED(array) (array), sizeof(array)[0], COUNT_OF(array)

void check(int holds, const char* text, const char* file, int line);
int error_says(const char* words);
int same_bytes(const void* a, const void* b, size_t size);

throng_vec3 at(float x, float z);
int is_about(float value, float wanted);
int is_at(throng_vec3 point, float x, float z);

/* From z = -10 to 10: a west room from x = -10, a threshold from 0, an east room from 2 to 12, and
 * an island from 16 to 26. A link leads from (11, 0) to (17, 0) and back. */
enum { WEST_ROOM = 1, THRESHOLD, EAST_ROOM, ISLAND, LINK, LINK_USER_DATA = 77 };

typedef struct Level {
  throng_vec3 vertices[12];
  throng_polygon_def polygons[4];
  throng_link_def link;
  throng_tile_def tile;
} Level;

void lay_out_level(Level* level);
throng_navmesh* make_mesh(void);
/* On a mesh of its own. */
throng_crowd* make_crowd(const throng_crowd_def* def);
void with_a_crowd(void (*test)(throng_crowd* crowd));
throng_agent_id add_agent(throng_crowd* crowd, float x, float z);
throng_agent_info info_of(const throng_crowd* crowd, throng_agent_id agent);
uint64_t hash_of(const throng_crowd* crowd);
void play(throng_crowd* crowd, int ticks);
/* Steps until there is an event of this type, for at most a minute. */
throng_event await_event(throng_crowd* crowd, uint32_t type);

/* From reference.cpp. */
int versions_agree(void);
uint64_t hash_through_cpp(void);

void test_navmesh(void);
void test_files(void);
void test_crowd(void);
void test_inspection(void);
void test_influence(void);
void test_snapshots(void);
void test_errors(void);
void test_same_bits(void);
void test_memory(void);

#endif
