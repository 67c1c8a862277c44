/* Throng's C API: navmeshes, crowds and influence maps, for C and for bindings.
 *
 * It mirrors the C++ headers, which explain each field: throng_crowd_move_to is Crowd::move_to, and
 * throng_move_options is MoveOptions. These rules hold throughout; docs/c-api.md has the rest.
 *
 * - A call returns THRONG_OK, or a code that throng_last_error explains.
 * - A struct that starts with `size` is set up by its _init function. Pass a null `options`, or a
 *   null `def` when making something, for the defaults.
 * - Fields beyond the `size` of a struct take their defaults. When you change an agent's def, a
 *   filter, an avoidance preset or an obstacle, they keep their values.
 * - A struct that is written comes with its `size`, and an array of them with its `stride`: your
 *   sizeof in both cases.
 * - A list is written to `capacity` places, and its whole length to `count`. If it is longer, the
 *   call writes what fits and returns THRONG_SHORT_BUFFER. With null and 0 it only counts.
 * - The pointer for a new id may be null. No call keeps a pointer, except those of a hook.
 * - A list with `most` in place of `capacity` is the best so many, and is never short.
 *
 * The bindings are generated from this file: bindings/api reads its types and parameter names.
 */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* THRONG_DECLARATIONS_BEGIN: from here to the other mark, nothing needs a preprocessor. */

/* ---- Results and versions ---- */

/* Later releases may add codes. */
typedef uint32_t throng_result;
enum {
  THRONG_OK = 0,
  THRONG_INVALID_ARGUMENT = 1,
  THRONG_STALE_HANDLE = 2,
  THRONG_OFF_MESH = 3,
  THRONG_NOT_FOUND = 4,
  THRONG_BAD_DATA = 5,
  THRONG_FILE = 6,
  THRONG_LIMIT = 7,
  THRONG_SHORT_BUFFER = 100,
  /* If the call was changing an object, that object is broken, and can only be destroyed. */
  THRONG_OUT_OF_MEMORY = 101
};

/* Why this thread's last failed call failed. The text is the library's, until the next failure. */
const char* throng_last_error(void);

const char* throng_version(void);
uint32_t throng_simulation_version(void);
uint32_t throng_snapshot_version(void);

/* ---- Objects, ids and plain values. These structs never grow. ---- */

typedef struct throng_navmesh throng_navmesh;
typedef struct throng_navmesh_file throng_navmesh_file;
typedef struct throng_mesh_query throng_mesh_query;
typedef struct throng_crowd throng_crowd;
typedef struct throng_influence throng_influence;
typedef struct throng_path throng_path;
typedef struct throng_pool throng_pool;

/* True unless it is 0. */
typedef uint32_t throng_bool;

/* 0 names nothing, and a stale id is refused. The low 32 bits are a small index that is reused. */
typedef uint64_t throng_agent_id;
typedef uint64_t throng_obstacle_id;
typedef uint64_t throng_door_id;
typedef uint64_t throng_layer_id;
typedef uint64_t throng_source_id;

/* 0 names nothing. */
typedef uint64_t throng_order_id;
typedef uint64_t throng_polygon_ref;

/* 0 names the crowd's default. */
typedef uint32_t throng_filter_id;
typedef uint32_t throng_avoidance_id;

typedef struct throng_vec3 {
  float x, y, z;
} throng_vec3;

typedef struct throng_tile_key {
  int32_t x, z, layer;
} throng_tile_key;

/* One of your arrays. `stride` is the bytes from one item to the next, and 0 means an item's size.
 */
typedef struct throng_strided_span {
  void* first;
  uint32_t stride;
  uint32_t reserved;
} throng_strided_span;

/* Set both functions, or neither. `allocate` may return null: see THRONG_OUT_OF_MEMORY. */
typedef struct throng_allocator {
  void* (*allocate)(void* context, uint64_t bytes, uint64_t alignment);
  void (*release)(void* context, void* block, uint64_t bytes, uint64_t alignment);
  void* context;
} throng_allocator;

/* ---- Threads ---- */

typedef void (*throng_job)(void* data, uint32_t index);

/* `parallel_for` calls job(data, i) once for each i below `count`, and waits for them all. */
typedef struct throng_tasks {
  void (*parallel_for)(void* context, uint32_t count, throng_job job, void* data);
  void* context;
} throng_tasks;

/* Threads for several crowds and maps to share. `threads` counts the caller; 0 is one a core. */
throng_result throng_pool_create(uint32_t threads, throng_pool** pool);
void throng_pool_destroy(throng_pool* pool);
throng_result throng_pool_thread_count(const throng_pool* pool, uint32_t* threads);
/* The hook for their defs, which is good until the pool is destroyed. A crowd or map that was made
 * with it keeps the threads alive from then on. */
throng_result throng_pool_tasks(throng_pool* pool, throng_tasks* tasks);

/* ---- Paths. A search fills a path, which can be read at leisure and used again. ---- */

typedef struct throng_path_info {
  throng_vec3 start_point;
  throng_vec3 end_point;
  float length;
  throng_bool partial;
} throng_path_info;

typedef struct throng_path_corner {
  throng_polygon_ref link;
  throng_vec3 position;
  uint32_t reserved;
} throng_path_corner;

throng_result throng_path_create(throng_path** path);
void throng_path_destroy(throng_path* path);
throng_result throng_path_describe(const throng_path* path, throng_path_info* info, uint32_t size);
/* After the start, up to and including the end. */
throng_result throng_path_corners(const throng_path* path, throng_path_corner* corners,
                                  uint32_t stride, uint32_t capacity, uint32_t* count);
throng_result throng_path_corridor(const throng_path* path, throng_polygon_ref* polygons,
                                   uint32_t capacity, uint32_t* count);

/* ---- The navmesh ---- */

typedef struct throng_navmesh_def {
  uint32_t size;
  float agent_radius;
  float agent_height;
  float agent_climb;
  throng_allocator allocator;
} throng_navmesh_def;

typedef struct throng_navmesh_file_options {
  uint32_t size;
  uint32_t reserved;
  throng_allocator allocator;
} throng_navmesh_file_options;

typedef struct throng_polygon_def {
  uint32_t size;
  uint32_t first_index;
  uint32_t index_count;
  uint32_t flags;
  uint32_t area;
  uint32_t walls;
  uint32_t first_detail_triangle;
  uint32_t detail_triangle_count;
  throng_polygon_ref ref;
  float headroom;
  uint32_t reserved;
} throng_polygon_def;

typedef struct throng_link_def {
  uint32_t size;
  throng_vec3 start_point;
  throng_vec3 end_point;
  float radius;
  throng_bool both_ways;
  uint32_t flags;
  uint32_t area;
  uint32_t reserved;
  uint64_t user_data;
  throng_polygon_ref ref;
} throng_link_def;

typedef struct throng_tile_def {
  uint32_t size;
  throng_tile_key key;
  uint32_t vertex_count;
  uint32_t index_count;
  uint32_t polygon_count;
  uint32_t detail_triangle_count;
  uint32_t link_count;
  uint32_t reserved;
  const throng_vec3* vertices;
  const uint32_t* indices;
  const throng_polygon_def* polygons;
  const throng_vec3* detail_triangles; /* Three points for each. */
  const throng_link_def* links;
} throng_tile_def;

enum { THRONG_AREA_COUNT = 64 };

typedef struct throng_filter {
  uint32_t size;
  uint32_t include;
  uint32_t exclude;
  float area_costs[THRONG_AREA_COUNT];
} throng_filter;

typedef struct throng_query_options {
  uint32_t size;
  throng_vec3 reach;
  const throng_filter* filter; /* May be null. */
} throng_query_options;

throng_result throng_navmesh_def_init(throng_navmesh_def* def, uint32_t size);
throng_result throng_navmesh_file_options_init(throng_navmesh_file_options* options, uint32_t size);
throng_result throng_polygon_def_init(throng_polygon_def* def, uint32_t size);
throng_result throng_link_def_init(throng_link_def* def, uint32_t size);
throng_result throng_tile_def_init(throng_tile_def* def, uint32_t size);
throng_result throng_filter_init(throng_filter* filter, uint32_t size);
throng_result throng_query_options_init(throng_query_options* options, uint32_t size);

typedef struct throng_navmesh_info {
  float agent_radius;
  float agent_height;
  float agent_climb;
  throng_vec3 low;
  throng_vec3 high;
  uint32_t tile_count;
  uint32_t polygon_count;
  uint32_t link_count;
  uint32_t part_count;
  uint32_t occluder_count;
} throng_navmesh_info;

typedef struct throng_mesh_point {
  throng_polygon_ref polygon;
  throng_vec3 position;
  uint32_t reserved;
} throng_mesh_point;

typedef struct throng_ray_hit {
  throng_polygon_ref polygon; /* Where the ray ends, as is `position`. */
  throng_vec3 position;
  throng_vec3 normal;
  throng_bool hit;
  float fraction;
} throng_ray_hit;

typedef struct throng_polygon_info {
  throng_polygon_ref ref;
  throng_tile_key tile;
  uint32_t flags;
  uint32_t area;
  uint32_t part;
  float headroom;
  uint32_t reserved;
} throng_polygon_info;

typedef struct throng_polygon_edge {
  throng_polygon_ref neighbour;
  throng_vec3 start_point;
  uint32_t reserved;
} throng_polygon_edge;

throng_result throng_navmesh_create(const throng_navmesh_def* def, const throng_tile_def* tiles,
                                    uint32_t tile_count, throng_navmesh** mesh);
/* `areas` has one for each triangle, or none. */
throng_result throng_navmesh_from_triangles(const throng_vec3* vertices, uint32_t vertex_count,
                                            const uint32_t* indices, uint32_t index_count,
                                            const uint32_t* areas, uint32_t given_area_count,
                                            const throng_link_def* links, uint32_t link_count,
                                            const throng_navmesh_def* def, throng_navmesh** mesh);
throng_result throng_navmesh_read(const void* bytes, uint64_t byte_count,
                                  const throng_navmesh_file_options* options,
                                  throng_navmesh** mesh);
throng_result throng_navmesh_load(const char* path, const throng_navmesh_file_options* options,
                                  throng_navmesh** mesh);
/* Crowds and maps keep their mesh alive, so objects may be destroyed in any order. */
void throng_navmesh_destroy(throng_navmesh* mesh);

throng_result throng_navmesh_change_tiles(throng_navmesh* mesh, const throng_tile_def* add,
                                          uint32_t add_count, const throng_tile_key* remove,
                                          uint32_t remove_count);
throng_result throng_navmesh_set_flags(throng_navmesh* mesh, throng_polygon_ref polygon,
                                       uint32_t flags);
throng_result throng_navmesh_set_area(throng_navmesh* mesh, throng_polygon_ref polygon,
                                      uint32_t area);
/* Each triangle is three corners in a row. */
throng_result throng_navmesh_set_occluders(throng_navmesh* mesh, const throng_vec3* corners,
                                           uint32_t triangle_count, uint32_t group);

throng_result throng_navmesh_nearest_point(const throng_navmesh* mesh, throng_vec3 point,
                                           const throng_query_options* options,
                                           throng_mesh_point* nearest, uint32_t size);
throng_result throng_navmesh_find_path(const throng_navmesh* mesh, throng_vec3 from, throng_vec3 to,
                                       const throng_query_options* options, throng_path* path);
throng_result throng_navmesh_raycast(const throng_navmesh* mesh, throng_vec3 from, throng_vec3 to,
                                     const throng_query_options* options, throng_ray_hit* hit,
                                     uint32_t size);
throng_result throng_navmesh_slide(const throng_navmesh* mesh, throng_vec3 from, throng_vec3 to,
                                   const throng_query_options* options, throng_mesh_point* point,
                                   uint32_t size);
throng_result throng_navmesh_random_point(const throng_navmesh* mesh, uint64_t seed,
                                          const throng_query_options* options,
                                          throng_mesh_point* point, uint32_t size);
throng_result throng_navmesh_random_point_near(const throng_navmesh* mesh, throng_vec3 centre,
                                               float radius, uint64_t seed,
                                               const throng_query_options* options,
                                               throng_mesh_point* point, uint32_t size);

throng_result throng_navmesh_describe(const throng_navmesh* mesh, throng_navmesh_info* info,
                                      uint32_t size);
throng_result throng_navmesh_polygon(const throng_navmesh* mesh, throng_polygon_ref polygon,
                                     throng_polygon_info* info, uint32_t size);
throng_result throng_navmesh_polygon_edges(const throng_navmesh* mesh, throng_polygon_ref polygon,
                                           throng_polygon_edge* edges, uint32_t stride,
                                           uint32_t capacity, uint32_t* count);
throng_result throng_navmesh_polygons(const throng_navmesh* mesh, throng_polygon_info* polygons,
                                      uint32_t stride, uint32_t capacity, uint32_t* count);
throng_result throng_navmesh_links(const throng_navmesh* mesh, throng_link_def* links,
                                   uint32_t stride, uint32_t capacity, uint32_t* count);

/* ---- The same queries, with options that are checked once, and from known polygons ---- */

/* It keeps the mesh alive. A polygon that is 0, stale or wrong is passed over. */
throng_result throng_mesh_query_create(const throng_navmesh* mesh,
                                       const throng_query_options* options,
                                       throng_mesh_query** query);
void throng_mesh_query_destroy(throng_mesh_query* query);
throng_result throng_mesh_query_nearest_point(const throng_mesh_query* query, throng_vec3 point,
                                              throng_polygon_ref polygon,
                                              throng_mesh_point* nearest, uint32_t size);
throng_result throng_mesh_query_find_path(const throng_mesh_query* query, throng_vec3 from,
                                          throng_polygon_ref from_polygon, throng_vec3 to,
                                          throng_polygon_ref to_polygon, throng_path* path);
throng_result throng_mesh_query_raycast(const throng_mesh_query* query, throng_vec3 from,
                                        throng_polygon_ref from_polygon, throng_vec3 to,
                                        throng_ray_hit* hit, uint32_t size);
throng_result throng_mesh_query_slide(const throng_mesh_query* query, throng_vec3 from,
                                      throng_polygon_ref from_polygon, throng_vec3 to,
                                      throng_mesh_point* point, uint32_t size);
throng_result throng_mesh_query_random_point(const throng_mesh_query* query, uint64_t seed,
                                             throng_mesh_point* point, uint32_t size);
throng_result throng_mesh_query_random_point_near(const throng_mesh_query* query,
                                                  throng_vec3 centre,
                                                  throng_polygon_ref centre_polygon, float radius,
                                                  uint64_t seed, throng_mesh_point* point,
                                                  uint32_t size);

/* ---- A baked file's tiles, for a host that adds them one at a time ---- */

throng_result throng_navmesh_file_read(const void* bytes, uint64_t byte_count,
                                       const throng_navmesh_file_options* options,
                                       throng_navmesh_file** file);
void throng_navmesh_file_destroy(throng_navmesh_file* file);
/* A list of characters, of which the last is a 0. */
throng_result throng_navmesh_file_format(const throng_navmesh_file* file, char* format,
                                         uint32_t capacity, uint32_t* count);
throng_result throng_navmesh_file_def(const throng_navmesh_file* file, throng_navmesh_def* def,
                                      uint32_t size);
/* Their arrays last as long as the file. Those of polygons and links have the library's stride. */
throng_result throng_navmesh_file_tiles(const throng_navmesh_file* file, throng_tile_def* tiles,
                                        uint32_t stride, uint32_t capacity, uint32_t* count);
/* Three corners for each triangle. They last as long as the file. */
throng_result throng_navmesh_file_occluders(const throng_navmesh_file* file,
                                            const throng_vec3** corners, uint32_t* triangle_count);
/* Rewrites a baked file in the form that stock Detour loads. */
throng_result throng_navmesh_convert(const void* bytes, uint64_t byte_count, void* converted,
                                     uint64_t capacity, uint64_t* count);

/* ---- Snapshots, of a crowd or of a map ---- */

typedef struct throng_save_options {
  uint32_t size;
  throng_bool exact;
} throng_save_options;

typedef struct throng_restore_options {
  uint32_t size;
  throng_bool exact;
  throng_bool any_mesh;
} throng_restore_options;

throng_result throng_save_options_init(throng_save_options* options, uint32_t size);
throng_result throng_restore_options_init(throng_restore_options* options, uint32_t size);

typedef struct throng_restore_info {
  throng_bool exact;
  char note[252]; /* Why the exact part was left out. It ends in a 0. */
} throng_restore_info;

/* ---- Influence maps ---- */

typedef struct throng_influence_def {
  uint32_t size;
  float cell_size;
  uint32_t threads; /* As in throng_crowd_def. */
  uint32_t reserved;
  throng_tasks tasks;
  throng_allocator allocator;
} throng_influence_def;

typedef struct throng_grid_def {
  uint32_t size;
  uint32_t width;
  uint32_t depth;
  throng_vec3 origin;
  uint32_t blocked_count; /* 0, or width * depth. */
  uint32_t reserved;
  const uint8_t* blocked;
} throng_grid_def;

typedef uint32_t throng_spread;
enum { THRONG_SPREAD_WALKING = 0, THRONG_SPREAD_STRAIGHT = 1, THRONG_SPREAD_SIGHT = 2 };

typedef struct throng_layer_def {
  uint32_t size;
  float cap;
  float refresh;
  float half_life;
  float predict;
  throng_spread spread;
  float eye_height;
} throng_layer_def;

typedef uint32_t throng_stamp_shape;
enum {
  THRONG_SHAPE_DISC = 0,
  THRONG_SHAPE_SQUARE = 1,
  THRONG_SHAPE_RING = 2,
  THRONG_SHAPE_CONE = 3
};
typedef uint32_t throng_falloff;
enum { THRONG_FALLOFF_LINEAR = 0, THRONG_FALLOFF_QUADRATIC = 1, THRONG_FALLOFF_CONSTANT = 2 };

typedef struct throng_stamp {
  uint32_t size;
  throng_stamp_shape shape;
  throng_falloff falloff;
  float strength;
  float radius;
  float inner_radius;
  float half_angle;
  float stretch;
  uint32_t level_count;
  uint32_t reserved;
  const float* levels;
} throng_stamp;

typedef struct throng_motion {
  uint32_t size;
  throng_vec3 velocity;
  throng_vec3 facing;
} throng_motion;

typedef struct throng_source_options {
  uint32_t size;
  throng_vec3 velocity;
  throng_vec3 facing;
  float delay;
  float duration;
  uint32_t reserved;
  uint64_t user_data;
} throng_source_options;

typedef uint32_t throng_blend_op;
enum {
  THRONG_BLEND_PLUS = 0,
  THRONG_BLEND_TIMES = 1,
  THRONG_BLEND_MINIMUM = 2,
  THRONG_BLEND_MAXIMUM = 3,
  THRONG_BLEND_ABSOLUTE = 4,
  THRONG_BLEND_CLAMP = 5,
  THRONG_BLEND_NORMALISE = 6,
  THRONG_BLEND_BRACKET = 7
};

/* See BlendOp. `multiplies` is short for an `op` of THRONG_BLEND_TIMES. */
typedef struct throng_blend_term {
  uint32_t size;
  float weight;
  float offset;
  throng_bool multiplies;
  throng_layer_id layer;
  throng_blend_op op;
  uint32_t reserved;
} throng_blend_term;

/* What a query reads (a Blend with its ReadOptions): weight * layer, and then each term in turn. */
typedef struct throng_reading {
  uint32_t size;
  float weight;
  throng_layer_id layer;
  float ahead;
  uint32_t term_count;
  uint32_t ignore_count;
  uint32_t reserved;
  const throng_blend_term* terms;
  const throng_source_id* ignore;
} throng_reading;

typedef uint32_t throng_sight_rule;
enum { THRONG_SIGHT_ANY = 0, THRONG_SIGHT_VISIBLE = 1, THRONG_SIGHT_HIDDEN = 2 };

typedef struct throng_spot_options {
  uint32_t size;
  float walk_distance;
  throng_bool highest;
  float distance_cost;
  float spacing;
  throng_vec3 target;
  float min_range;
  float max_range;
  throng_sight_rule sight;
  throng_bool has_last;
  throng_vec3 last;
  float last_bonus;
  float eye_height;
  float radius;
  float height;
  float exposure_cost;
  float cast_range;
  uint32_t watcher_count;
  const throng_vec3* watchers;
  const throng_reading* danger; /* It may be null. Only its layers and weights count. */
} throng_spot_options;

typedef struct throng_exposure_options {
  uint32_t size;
  float speed;
  throng_bool predict;
} throng_exposure_options;

typedef struct throng_safe_path_options {
  uint32_t size;
  float caution;
  float radius;
  float height;
  throng_bool uses_links;
} throng_safe_path_options;

typedef struct throng_sight_options {
  uint32_t size;
  float eye_height;
} throng_sight_options;

typedef struct throng_sample_grid {
  uint32_t size;
  uint32_t width;
  uint32_t depth;
  throng_vec3 origin;
  float spacing;
  throng_bool at_origin_height;
  float no_floor;
} throng_sample_grid;

typedef struct throng_openness_options {
  uint32_t size;
  float line_weight;
  float speed;
} throng_openness_options;

throng_result throng_influence_def_init(throng_influence_def* def, uint32_t size);
throng_result throng_grid_def_init(throng_grid_def* def, uint32_t size);
throng_result throng_layer_def_init(throng_layer_def* def, uint32_t size);
throng_result throng_stamp_init(throng_stamp* stamp, uint32_t size);
throng_result throng_motion_init(throng_motion* motion, uint32_t size);
throng_result throng_source_options_init(throng_source_options* options, uint32_t size);
throng_result throng_blend_term_init(throng_blend_term* term, uint32_t size);
throng_result throng_reading_init(throng_reading* reading, uint32_t size);
throng_result throng_spot_options_init(throng_spot_options* options, uint32_t size);
throng_result throng_exposure_options_init(throng_exposure_options* options, uint32_t size);
throng_result throng_safe_path_options_init(throng_safe_path_options* options, uint32_t size);
throng_result throng_sight_options_init(throng_sight_options* options, uint32_t size);
throng_result throng_sample_grid_init(throng_sample_grid* grid, uint32_t size);
throng_result throng_openness_options_init(throng_openness_options* options, uint32_t size);

typedef struct throng_source_info {
  throng_layer_id layer;
  uint64_t user_data;
  throng_vec3 position;
  throng_vec3 velocity;
  throng_vec3 facing;
  uint32_t reserved;
} throng_source_info;

typedef struct throng_contribution {
  throng_source_id source;
  uint64_t user_data;
  float value;
  uint32_t reserved;
} throng_contribution;

typedef struct throng_cell_value {
  throng_vec3 centre;
  float value;
} throng_cell_value;

typedef struct throng_spot {
  throng_vec3 position;
  float value;
  float distance;
  float exposure;
} throng_spot;

typedef struct throng_openness {
  uint32_t index;
  float value;
  float line_value;
  float score;
  throng_bool walled_off;
} throng_openness;

/* The map's threads may call it at once. */
typedef throng_bool (*throng_sight_test)(void* context, const throng_vec3* from,
                                         const throng_vec3* to);

throng_result throng_influence_create(const throng_navmesh* mesh, const throng_influence_def* def,
                                      throng_influence** map);
throng_result throng_influence_create_on_grid(const throng_grid_def* grid,
                                              const throng_influence_def* def,
                                              throng_influence** map);
/* Does nothing to a crowd's map. */
void throng_influence_destroy(throng_influence* map);

throng_result throng_influence_cell_size(const throng_influence* map, float* cell_size);
throng_result throng_influence_set_blocked(throng_influence* map, uint32_t x, uint32_t z,
                                           throng_bool blocked);
/* Null brings back the built-in test. */
throng_result throng_influence_set_sight_test(throng_influence* map, throng_sight_test sees,
                                              void* context);

/* The name may be null. */
throng_result throng_influence_add_layer(throng_influence* map, const char* name,
                                         const throng_layer_def* def, throng_layer_id* layer);
throng_result throng_influence_remove_layer(throng_influence* map, throng_layer_id layer);
throng_result throng_influence_find_layer(const throng_influence* map, const char* name,
                                          throng_layer_id* layer);
throng_result throng_influence_layer(const throng_influence* map, throng_layer_id layer,
                                     throng_layer_def* def, uint32_t size);
/* A list of characters, of which the last is a 0. */
throng_result throng_influence_layer_name(const throng_influence* map, throng_layer_id layer,
                                          char* name, uint32_t capacity, uint32_t* count);
throng_result throng_influence_layers(const throng_influence* map, throng_layer_id* layers,
                                      uint32_t capacity, uint32_t* count);

throng_result throng_influence_add_source(throng_influence* map, throng_layer_id layer,
                                          throng_vec3 position, const throng_stamp* stamp,
                                          const throng_source_options* options,
                                          throng_source_id* source);
/* The motion may be null. */
throng_result throng_influence_move_source(throng_influence* map, throng_source_id source,
                                           throng_vec3 position, const throng_motion* motion);
throng_result throng_influence_set_stamp(throng_influence* map, throng_source_id source,
                                         const throng_stamp* stamp);
throng_result throng_influence_remove_source(throng_influence* map, throng_source_id source);
throng_result throng_influence_source(const throng_influence* map, throng_source_id source,
                                      throng_source_info* info, uint32_t size);
throng_result throng_influence_sources(const throng_influence* map, throng_source_id* sources,
                                       uint32_t capacity, uint32_t* count);
throng_result throng_influence_paint(throng_influence* map, throng_layer_id layer,
                                     const throng_vec3* points, const float* values,
                                     uint32_t count);
throng_result throng_influence_clear_paint(throng_influence* map, throng_layer_id layer);

throng_result throng_influence_step(throng_influence* map, float dt);
throng_result throng_influence_refresh(throng_influence* map);

throng_result throng_influence_value(const throng_influence* map, const throng_reading* reading,
                                     throng_vec3 point, float* value);
throng_result throng_influence_slope(const throng_influence* map, const throng_reading* reading,
                                     throng_vec3 point, throng_vec3* slope);
/* These two read one layer as it is: the reading must have a weight of 1, and no terms. */
throng_result throng_influence_contributions(const throng_influence* map,
                                             const throng_reading* reading, throng_vec3 point,
                                             throng_contribution* contributions, uint32_t stride,
                                             uint32_t capacity, uint32_t* count);
throng_result throng_influence_cells(const throng_influence* map, const throng_reading* reading,
                                     throng_cell_value* cells, uint32_t stride, uint32_t capacity,
                                     uint32_t* count);
throng_result throng_influence_sample(const throng_influence* map, const throng_reading* reading,
                                      const throng_sample_grid* grid, float* values,
                                      uint32_t capacity, uint32_t* count);
throng_result throng_influence_sees(const throng_influence* map, throng_vec3 from, throng_vec3 to,
                                    const throng_sight_options* options, throng_bool* sees);
throng_result throng_influence_best_spot(const throng_influence* map, const throng_reading* reading,
                                         throng_vec3 from, const throng_spot_options* options,
                                         throng_spot* spot, uint32_t size);
throng_result throng_influence_best_spots(const throng_influence* map,
                                          const throng_reading* reading, throng_vec3 from,
                                          const throng_spot_options* options, throng_spot* spots,
                                          uint32_t stride, uint32_t most, uint32_t* count);
throng_result throng_influence_exposure(const throng_influence* map, const throng_reading* reading,
                                        const throng_vec3* points, uint32_t point_count,
                                        const throng_exposure_options* options, float* exposure);
/* The path has no corridor. */
throng_result throng_influence_safest_path(const throng_influence* map,
                                           const throng_reading* reading, throng_vec3 from,
                                           throng_vec3 to, const throng_safe_path_options* options,
                                           throng_path* path);
throng_result throng_influence_most_open(const throng_influence* map, const throng_reading* reading,
                                         throng_vec3 from, const throng_vec3* candidates,
                                         uint32_t candidate_count,
                                         const throng_openness_options* options,
                                         throng_openness* ranked, uint32_t stride,
                                         uint32_t capacity, uint32_t* count);

throng_result throng_influence_state_hash(const throng_influence* map, uint64_t* hash);
throng_result throng_influence_save(const throng_influence* map, const throng_save_options* options,
                                    void* bytes, uint64_t capacity, uint64_t* count);
/* `info` may be null. */
throng_result throng_influence_restore(throng_influence* map, const void* bytes,
                                       uint64_t byte_count, const throng_restore_options* options,
                                       throng_restore_info* info, uint32_t size);

/* ---- The crowd and its agents ---- */

typedef struct throng_crowd_def {
  uint32_t size;
  throng_vec3 placement_reach;
  uint32_t path_budget;
  float longest_step;
  float cell_size;
  /* Threads of its own, counting the caller's: 1 by default, and 0 for one a core. Leave it at 1 if
   * you give `tasks`. */
  uint32_t threads;
  throng_tasks tasks;
  throng_allocator allocator;
} throng_crowd_def;

typedef struct throng_agent_def {
  uint32_t size;
  float radius;
  float height;
  float max_speed;
  float acceleration;
  float braking;
  float mass;
  float neighbour_range;
  float shortcut_range;
  float separation_weight;
  int32_t priority;
  uint32_t collision_layers;
  uint32_t collision_mask;
  float turn_speed;
  throng_filter_id filter;
  throng_avoidance_id avoidance;
  uint64_t user_data;
  throng_bool anticipate_turns;
  throng_bool avoid_others;
  throng_bool separate;
  throng_bool take_shortcuts;
  throng_bool improve_topology;
  throng_bool take_turns;
  throng_bool go_round; /* Plans a way around jams and standing agents. */
  throng_bool immovable;
  throng_bool host_moved; /* Kinematic: the host sets its position. */
  throng_bool holds_post;
  throng_bool manual_links;
  uint32_t reserved;
  float turn_radius; /* Above 0, the agent is a vehicle. */
  float reverse_speed;
} throng_agent_def;

throng_result throng_crowd_def_init(throng_crowd_def* def, uint32_t size);
throng_result throng_agent_def_init(throng_agent_def* def, uint32_t size);

/* Later releases may add states. */
typedef uint32_t throng_agent_state;
enum {
  THRONG_STATE_IDLE = 0,
  THRONG_STATE_PLANNING = 1,
  THRONG_STATE_MOVING = 2,
  THRONG_STATE_WAITING = 3,
  THRONG_STATE_ON_LINK = 4,
  THRONG_STATE_ARRIVED = 5,
  THRONG_STATE_NEAREST = 6,
  THRONG_STATE_BLOCKED = 7,
  THRONG_STATE_OFF_MESH = 8,
  THRONG_STATE_PAUSED = 9,
  THRONG_STATE_KNOCKED_BACK = 10,
  THRONG_STATE_LEASH_SPENT = 11
};

/* Why an agent does not get on, or has ended short of its goal. Later releases may add reasons. */
typedef uint32_t throng_reason;
enum {
  THRONG_REASON_NONE = 0,
  THRONG_REASON_DOOR = 1,
  THRONG_REASON_OBSTACLE = 2,
  THRONG_REASON_AGENT = 3,
  THRONG_REASON_CROWD = 4,
  THRONG_REASON_TURN = 5,
  THRONG_REASON_TOO_WIDE = 6,
  THRONG_REASON_NO_WAY = 7,
  THRONG_REASON_TOO_FAR = 8,
  THRONG_REASON_LEASH = 9,
  THRONG_REASON_DANGER = 10,
  THRONG_REASON_TOO_TALL = 11,
  THRONG_REASON_FORMATION = 12
};

/* A reason, with who or what is to blame. At most one of the handles is not 0. */
typedef struct throng_cause {
  throng_agent_id agent;
  throng_door_id door;
  throng_obstacle_id obstacle;
  throng_reason reason;
  float seconds;
} throng_cause;

typedef struct throng_agent_info {
  throng_agent_id id;
  uint64_t user_data;
  throng_order_id order;
  throng_polygon_ref polygon;
  throng_vec3 position;
  throng_vec3 velocity;
  throng_vec3 facing;
  float radius;
  throng_agent_state state;
  uint32_t reserved;
  throng_cause cause;
} throng_agent_info;

throng_result throng_crowd_create(const throng_navmesh* mesh, const throng_crowd_def* def,
                                  throng_crowd** crowd);
void throng_crowd_destroy(throng_crowd* crowd);
/* Another handle to the crowd's mesh, which is yours to destroy. */
throng_result throng_crowd_mesh(const throng_crowd* crowd, throng_navmesh** mesh);

throng_result throng_crowd_add(throng_crowd* crowd, throng_vec3 position,
                               const throng_agent_def* def, throng_agent_id* agent);
throng_result throng_crowd_remove(throng_crowd* crowd, throng_agent_id agent);
throng_result throng_crowd_set_agent_def(throng_crowd* crowd, throng_agent_id agent,
                                         const throng_agent_def* def);
throng_result throng_crowd_agent_def(const throng_crowd* crowd, throng_agent_id agent,
                                     throng_agent_def* def, uint32_t size);
throng_result throng_crowd_agent(const throng_crowd* crowd, throng_agent_id agent,
                                 throng_agent_info* info, uint32_t size);
throng_result throng_crowd_contains(const throng_crowd* crowd, throng_agent_id agent,
                                    throng_bool* contains);
throng_result throng_crowd_agent_count(const throng_crowd* crowd, uint32_t* count);

/* Bulk reads. Each lists every agent, in the order of the ids' indices, and allocates nothing. */
throng_result throng_crowd_agents(const throng_crowd* crowd, throng_agent_info* agents,
                                  uint32_t stride, uint32_t capacity, uint32_t* count);
throng_result throng_crowd_ids(const throng_crowd* crowd, throng_agent_id* ids, uint32_t capacity,
                               uint32_t* count);
throng_result throng_crowd_positions(const throng_crowd* crowd, throng_vec3* positions,
                                     uint32_t capacity, uint32_t* count);
throng_result throng_crowd_velocities(const throng_crowd* crowd, throng_vec3* velocities,
                                      uint32_t capacity, uint32_t* count);
throng_result throng_crowd_facings(const throng_crowd* crowd, throng_vec3* facings,
                                   uint32_t capacity, uint32_t* count);
throng_result throng_crowd_states(const throng_crowd* crowd, throng_agent_state* states,
                                  uint32_t capacity, uint32_t* count);

/* Each that is not null gets one item for each agent. */
typedef struct throng_agent_arrays {
  uint32_t size;
  uint32_t reserved;
  throng_strided_span ids;       /* Of throng_agent_id. */
  throng_strided_span positions; /* Of throng_vec3, as are the next two. */
  throng_strided_span velocities;
  throng_strided_span facings;
  throng_strided_span states;    /* Of throng_agent_state. */
  throng_strided_span orders;    /* Of throng_order_id. */
  throng_strided_span user_data; /* Of uint64_t. */
} throng_agent_arrays;

throng_result throng_agent_arrays_init(throng_agent_arrays* arrays, uint32_t size);

/* Fills several of those lists at once. Each array has room for `capacity` items. */
throng_result throng_crowd_read_all(const throng_crowd* crowd, const throng_agent_arrays* arrays,
                                    uint32_t capacity, uint32_t* count);
/* Each array has room for `agent_count` items. */
throng_result throng_crowd_read_many(const throng_crowd* crowd, const throng_agent_id* agents,
                                     uint32_t agent_count, const throng_agent_arrays* arrays);
/* `def_count` is `position_count`, 1 or 0. `agents` is null, or has room for an id for each
 * position. A stride of 0 means sizeof(throng_vec3). */
throng_result throng_crowd_add_many(throng_crowd* crowd, const throng_vec3* positions,
                                    uint32_t position_stride, uint32_t position_count,
                                    const throng_agent_def* defs, uint32_t def_count,
                                    throng_agent_id* agents);

/* ---- Stepping, and events ---- */

/* Later releases may add types. */
typedef uint32_t throng_event_type;
enum {
  THRONG_EVENT_ARRIVED = 0,
  THRONG_EVENT_NEAREST = 1,
  THRONG_EVENT_TOO_FAR = 2,
  THRONG_EVENT_BLOCKED = 3,
  THRONG_EVENT_TARGET_LOST = 4,
  THRONG_EVENT_REPLACED = 5,
  THRONG_EVENT_LINK_STARTED = 6,
  THRONG_EVENT_LINK_ENDED = 7,
  THRONG_EVENT_LEFT_MESH = 8,
  THRONG_EVENT_ENTERED_MESH = 9,
  THRONG_EVENT_HIT_WALL = 10,
  THRONG_EVENT_ENTERED_REACH = 11,
  THRONG_EVENT_LEFT_REACH = 12,
  THRONG_EVENT_TURNED_HOME = 13,
  THRONG_EVENT_NOTICED = 14,
  THRONG_EVENT_LOST_TRACK = 15
};

typedef struct throng_event {
  throng_agent_id agent;
  throng_order_id order;
  uint64_t user_data;
  throng_polygon_ref link;
  throng_vec3 position;
  throng_event_type type;
  throng_cause cause;
  throng_agent_id other;
} throng_event;

typedef struct throng_step_stats {
  uint32_t awake;
  uint32_t planning;
  uint32_t searches;
  uint32_t search_nodes;
} throng_step_stats;

typedef struct throng_phase_time {
  double milliseconds;
  const char* name; /* The library's, for as long as it is loaded. */
} throng_phase_time;

throng_result throng_crowd_step(throng_crowd* crowd, float dt);
/* Reading them does not use them up. */
throng_result throng_crowd_events(const throng_crowd* crowd, throng_event* events, uint32_t stride,
                                  uint32_t capacity, uint32_t* count);
/* 1 if events of this type end an order, or else 0. */
throng_bool throng_ends_order(throng_event_type event_type);
throng_result throng_crowd_stats(const throng_crowd* crowd, throng_step_stats* stats,
                                 uint32_t size);
throng_result throng_crowd_phase_times(const throng_crowd* crowd, throng_phase_time* phases,
                                       uint32_t stride, uint32_t capacity, uint32_t* count);

/* ---- Orders ---- */

typedef struct throng_move_options {
  uint32_t size;
  float stop_distance;
  float max_length;
  throng_bool partial;
  throng_bool queue;
  float speed;
} throng_move_options;

typedef struct throng_route_options {
  uint32_t size;
  float pass_distance;
  float stop_distance;
  float max_length;
  throng_bool partial;
  throng_bool queue;
  float speed;
} throng_route_options;

typedef struct throng_patrol_options {
  uint32_t size;
  throng_bool to_and_fro;
  throng_bool from_nearest;
  float pause;
  float pass_distance;
  throng_bool queue;
  float speed;
} throng_patrol_options;

typedef struct throng_wander_options {
  uint32_t size;
  float range;
  float min_pause;
  float max_pause;
  uint64_t seed;
  throng_bool queue;
  float speed;
} throng_wander_options;

typedef struct throng_chase_options {
  uint32_t size;
  float reach;
  float max_length;
  throng_bool surround;
  float arc;
  throng_vec3 arc_direction;
  float leash;
  throng_bool has_post;
  throng_vec3 post;
  throng_bool end_on_arrival;
  throng_bool partial;
  throng_bool queue;
  float speed;
  throng_bool go_home;
} throng_chase_options;

typedef struct throng_follow_options {
  uint32_t size;
  float behind;
  float right;
  throng_bool queue;
  float speed;
} throng_follow_options;

typedef uint32_t throng_formation_shape;
enum {
  THRONG_FORMATION_PRESENT = 0,
  THRONG_FORMATION_LINE = 1,
  THRONG_FORMATION_COLUMN = 2,
  THRONG_FORMATION_BOX = 3,
  THRONG_FORMATION_WEDGE = 4
};

typedef struct throng_formation_slot {
  float ahead;
  float right;
} throng_formation_slot;

typedef struct throng_group_options {
  uint32_t size;
  throng_bool keep_formation;
  throng_bool match_pace;
  float max_length;
  throng_bool partial;
  throng_bool queue;
  float speed;
  throng_formation_shape shape;
  uint32_t files;
  float spacing;
  throng_vec3 facing;
  throng_bool fixed_slots;
  uint32_t slot_count;
  uint32_t reserved;
  const throng_formation_slot* slots;
} throng_group_options;

typedef struct throng_velocity_options {
  uint32_t size;
  throng_bool queue;
} throng_velocity_options;

typedef struct throng_flee_options {
  uint32_t size;
  float safe_distance;
  throng_bool queue;
  float speed;
} throng_flee_options;

typedef struct throng_engage_options {
  uint32_t size;
  float min_range;
  float max_range;
  throng_bool needs_sight;
  throng_bool queue;
  float speed;
  float leash;
  throng_bool has_post;
  throng_vec3 post;
  throng_bool go_home;
} throng_engage_options;

throng_result throng_move_options_init(throng_move_options* options, uint32_t size);
throng_result throng_route_options_init(throng_route_options* options, uint32_t size);
throng_result throng_patrol_options_init(throng_patrol_options* options, uint32_t size);
throng_result throng_wander_options_init(throng_wander_options* options, uint32_t size);
throng_result throng_chase_options_init(throng_chase_options* options, uint32_t size);
throng_result throng_follow_options_init(throng_follow_options* options, uint32_t size);
throng_result throng_group_options_init(throng_group_options* options, uint32_t size);
throng_result throng_velocity_options_init(throng_velocity_options* options, uint32_t size);
throng_result throng_flee_options_init(throng_flee_options* options, uint32_t size);
throng_result throng_engage_options_init(throng_engage_options* options, uint32_t size);

throng_result throng_crowd_move_to(throng_crowd* crowd, throng_agent_id agent, throng_vec3 goal,
                                   const throng_move_options* options, throng_order_id* order);
/* There is a goal for each agent, and a stride of 0 means sizeof(throng_vec3). `orders` is null, or
 * has room for an id for each agent. */
throng_result throng_crowd_move_many(throng_crowd* crowd, const throng_agent_id* agents,
                                     uint32_t agent_count, const throng_vec3* goals,
                                     uint32_t goal_stride, const throng_move_options* options,
                                     throng_order_id* orders);
throng_result throng_crowd_follow_route(throng_crowd* crowd, throng_agent_id agent,
                                        const throng_vec3* points, uint32_t point_count,
                                        const throng_route_options* options,
                                        throng_order_id* order);
throng_result throng_crowd_patrol(throng_crowd* crowd, throng_agent_id agent,
                                  const throng_vec3* points, uint32_t point_count,
                                  const throng_patrol_options* options, throng_order_id* order);
throng_result throng_crowd_wander(throng_crowd* crowd, throng_agent_id agent, throng_vec3 centre,
                                  const throng_wander_options* options, throng_order_id* order);
throng_result throng_crowd_chase(throng_crowd* crowd, throng_agent_id agent, throng_agent_id target,
                                 const throng_chase_options* options, throng_order_id* order);
throng_result throng_crowd_follow(throng_crowd* crowd, throng_agent_id agent,
                                  throng_agent_id leader, const throng_follow_options* options,
                                  throng_order_id* order);
throng_result throng_crowd_move_group(throng_crowd* crowd, const throng_agent_id* agents,
                                      uint32_t agent_count, throng_vec3 goal,
                                      const throng_group_options* options, throng_order_id* order);
throng_result throng_crowd_hold_velocity(throng_crowd* crowd, throng_agent_id agent,
                                         throng_vec3 velocity,
                                         const throng_velocity_options* options,
                                         throng_order_id* order);
throng_result throng_crowd_flee(throng_crowd* crowd, throng_agent_id agent, throng_layer_id layer,
                                const throng_flee_options* options, throng_order_id* order);
throng_result throng_crowd_engage(throng_crowd* crowd, throng_agent_id agent,
                                  throng_agent_id target, const throng_engage_options* options,
                                  throng_order_id* order);
throng_result throng_crowd_stop(throng_crowd* crowd, throng_agent_id agent);

/* ---- External control ---- */

typedef struct throng_link_crossing {
  throng_polygon_ref link;
  uint64_t user_data;
  throng_vec3 start_point;
  throng_vec3 end_point;
} throng_link_crossing;

throng_result throng_crowd_set_position(throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3 position);
throng_result throng_crowd_teleport(throng_crowd* crowd, throng_agent_id agent,
                                    throng_vec3 position);
throng_result throng_crowd_set_velocity(throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3 velocity);
throng_result throng_crowd_face(throng_crowd* crowd, throng_agent_id agent, throng_vec3 direction);
throng_result throng_crowd_pause(throng_crowd* crowd, throng_agent_id agent);
throng_result throng_crowd_resume(throng_crowd* crowd, throng_agent_id agent);
throng_result throng_crowd_knock_back(throng_crowd* crowd, throng_agent_id agent,
                                      throng_vec3 displacement, float seconds);
throng_result throng_crowd_crossing(const throng_crowd* crowd, throng_agent_id agent,
                                    throng_link_crossing* crossing, uint32_t size);
throng_result throng_crowd_finish_link(throng_crowd* crowd, throng_agent_id agent);
throng_result throng_crowd_abort_link(throng_crowd* crowd, throng_agent_id agent);

/* ---- Obstacles, doors, danger and presets ---- */

typedef struct throng_volume {
  uint32_t size;
  throng_vec3 base;
  float height;
  float radius;
  float half_x;
  float half_z;
  float yaw;
} throng_volume;

typedef uint32_t throng_sample_pattern;
enum { THRONG_PATTERN_RINGS = 0, THRONG_PATTERN_GRID = 1 };

typedef struct throng_avoidance_def {
  uint32_t size;
  throng_sample_pattern pattern;
  uint32_t directions;
  uint32_t rings;
  uint32_t depth;
  uint32_t grid_size;
  float spread;
  float bias;
  float horizon;
  float wanted_weight;
  float current_weight;
  float side_weight;
  float impact_weight;
} throng_avoidance_def;

throng_result throng_volume_init(throng_volume* volume, uint32_t size);
throng_result throng_avoidance_def_init(throng_avoidance_def* def, uint32_t size);

throng_result throng_crowd_add_obstacle(throng_crowd* crowd, const throng_volume* volume,
                                        throng_obstacle_id* obstacle);
throng_result throng_crowd_move_obstacle(throng_crowd* crowd, throng_obstacle_id obstacle,
                                         const throng_volume* volume);
throng_result throng_crowd_remove_obstacle(throng_crowd* crowd, throng_obstacle_id obstacle);
throng_result throng_crowd_obstacle(const throng_crowd* crowd, throng_obstacle_id obstacle,
                                    throng_volume* volume, uint32_t size);
throng_result throng_crowd_obstacles(const throng_crowd* crowd, throng_obstacle_id* obstacles,
                                     uint32_t capacity, uint32_t* count);

throng_result throng_crowd_add_door(throng_crowd* crowd, const throng_polygon_ref* polygons,
                                    uint32_t polygon_count, throng_door_id* door);
throng_result throng_crowd_set_door_open(throng_crowd* crowd, throng_door_id door,
                                         throng_bool open);
throng_result throng_crowd_remove_door(throng_crowd* crowd, throng_door_id door);
throng_result throng_crowd_door_open(const throng_crowd* crowd, throng_door_id door,
                                     throng_bool* open);
throng_result throng_crowd_door_polygons(const throng_crowd* crowd, throng_door_id door,
                                         throng_polygon_ref* polygons, uint32_t capacity,
                                         uint32_t* count);
throng_result throng_crowd_doors(const throng_crowd* crowd, throng_door_id* doors,
                                 uint32_t capacity, uint32_t* count);

/* The crowd's own map, which lasts as long as the crowd. */
throng_result throng_crowd_influence(throng_crowd* crowd, throng_influence** map);
throng_result throng_crowd_emit(throng_crowd* crowd, throng_agent_id agent, throng_layer_id layer,
                                const throng_stamp* stamp, throng_source_id* source);
throng_result throng_crowd_avoid(throng_crowd* crowd, throng_agent_id agent, throng_layer_id layer,
                                 float caution);

throng_result throng_crowd_add_filter(throng_crowd* crowd, const throng_filter* filter,
                                      throng_filter_id* id);
throng_result throng_crowd_set_filter(throng_crowd* crowd, throng_filter_id id,
                                      const throng_filter* filter);
throng_result throng_crowd_filter(const throng_crowd* crowd, throng_filter_id id,
                                  throng_filter* filter, uint32_t size);
throng_result throng_crowd_add_avoidance(throng_crowd* crowd, const throng_avoidance_def* def,
                                         throng_avoidance_id* id);
throng_result throng_crowd_set_avoidance(throng_crowd* crowd, throng_avoidance_id id,
                                         const throng_avoidance_def* def);
throng_result throng_crowd_avoidance(const throng_crowd* crowd, throng_avoidance_id id,
                                     throng_avoidance_def* def, uint32_t size);

/* ---- Noticing ---- */

typedef struct throng_watch_options {
  uint32_t size;
  float range;
  uint32_t mask;
  float view_angle;
  throng_bool needs_sight;
  float lose_range;
  float memory;
} throng_watch_options;

throng_result throng_watch_options_init(throng_watch_options* options, uint32_t size);

throng_result throng_crowd_watch(throng_crowd* crowd, throng_agent_id agent,
                                 const throng_watch_options* options);
throng_result throng_crowd_stop_watching(throng_crowd* crowd, throng_agent_id agent);
throng_result throng_crowd_find_noticed(const throng_crowd* crowd, throng_agent_id agent,
                                        throng_agent_id* found, uint32_t capacity, uint32_t* count);

/* ---- Queries, and inspection ---- */

typedef struct throng_find_options {
  uint32_t size;
  uint32_t collision_mask;
  throng_bool needs_sight;
  float eye_height;
} throng_find_options;

typedef struct throng_walker_options {
  uint32_t size;
  float radius;
  throng_filter_id filter;
  float height;
} throng_walker_options;

typedef struct throng_slide_info {
  throng_agent_id blocked_by;
  throng_polygon_ref polygon; /* Where the move ends, as is `position`. */
  throng_vec3 position;
  uint32_t reserved;
} throng_slide_info;

/* With the fields of throng_walker_options. */
typedef struct throng_way_def {
  uint32_t size;
  throng_vec3 start_point;
  throng_vec3 end_point;
  float radius;
  throng_filter_id filter;
  float height;
} throng_way_def;

typedef struct throng_way_info {
  throng_bool is_open;
  throng_bool is_cut_off;
  float distance;
} throng_way_info;

throng_result throng_find_options_init(throng_find_options* options, uint32_t size);
throng_result throng_walker_options_init(throng_walker_options* options, uint32_t size);
throng_result throng_way_def_init(throng_way_def* def, uint32_t size);

typedef uint32_t throng_path_status;
enum { THRONG_PATH_NO_PATH = 0, THRONG_PATH_PLANNING = 1, THRONG_PATH_READY = 2 };

typedef struct throng_agent_inspection {
  throng_vec3 wanted_velocity;
  throng_vec3 chosen_velocity;
} throng_agent_inspection;

typedef struct throng_neighbour {
  throng_agent_id agent;
  float gap;
  uint32_t reserved;
} throng_neighbour;

typedef struct throng_wall {
  throng_vec3 start_point;
  throng_vec3 end_point;
} throng_wall;

typedef struct throng_velocity_sample {
  throng_vec3 velocity;
  float time_to_impact;
  float cost;
  float wanted_cost;
  float current_cost;
  float side_cost;
  float impact_cost;
} throng_velocity_sample;

typedef struct throng_steering_info {
  throng_polygon_ref end_polygon;
  throng_vec3 end_point;
  throng_vec3 aim;
  throng_vec3 wanted_velocity;
  throng_vec3 chosen_velocity;
  throng_path_status status;
  throng_bool partial;
  uint32_t corridor_size;
  uint32_t reserved;
} throng_steering_info;

typedef struct throng_steering_corner {
  throng_polygon_ref polygon;
  throng_vec3 position;
  throng_bool link;
} throng_steering_corner;

throng_result throng_crowd_find_agents(const throng_crowd* crowd, const throng_volume* volume,
                                       const throng_find_options* options, throng_agent_id* found,
                                       uint32_t capacity, uint32_t* count);
throng_result throng_crowd_find_changed(const throng_crowd* crowd, throng_agent_id* found,
                                        uint32_t capacity, uint32_t* count);
throng_result throng_crowd_find_path(const throng_crowd* crowd, throng_vec3 from, throng_vec3 to,
                                     const throng_walker_options* options, throng_path* path);
throng_result throng_crowd_walking_distance(const throng_crowd* crowd, throng_vec3 from,
                                            throng_vec3 to, const throng_walker_options* options,
                                            float* distance);
throng_result throng_crowd_raycast(const throng_crowd* crowd, throng_vec3 from, throng_vec3 to,
                                   const throng_walker_options* options, throng_ray_hit* hit,
                                   uint32_t size);
throng_result throng_crowd_slide(const throng_crowd* crowd, throng_agent_id agent, throng_vec3 to,
                                 throng_slide_info* info, uint32_t size);
/* `ways` gets one item for each def, and then one for each agent. */
throng_result throng_crowd_would_block(const throng_crowd* crowd, const throng_volume* obstacles,
                                       uint32_t obstacle_count, const throng_way_def* defs,
                                       uint32_t def_count, const throng_agent_id* agents,
                                       uint32_t agent_count, throng_bool* blocks,
                                       throng_way_info* ways, uint32_t stride, uint32_t capacity,
                                       uint32_t* count);

/* What the agent has left to walk, if the status is THRONG_PATH_READY. */
throng_result throng_crowd_path(const throng_crowd* crowd, throng_agent_id agent,
                                throng_path_status* status, throng_path* path);
throng_result throng_crowd_danger_route(const throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3* points, uint32_t capacity, uint32_t* count);
throng_result throng_crowd_danger_dodge(const throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3* points, uint32_t capacity, uint32_t* count);
throng_result throng_crowd_inspect(const throng_crowd* crowd, throng_agent_id agent,
                                   throng_agent_inspection* inspection, uint32_t size);
throng_result throng_crowd_inspect_neighbours(const throng_crowd* crowd, throng_agent_id agent,
                                              throng_neighbour* neighbours, uint32_t stride,
                                              uint32_t capacity, uint32_t* count);
throng_result throng_crowd_inspect_walls(const throng_crowd* crowd, throng_agent_id agent,
                                         throng_wall* walls, uint32_t stride, uint32_t capacity,
                                         uint32_t* count);
throng_result throng_crowd_inspect_samples(const throng_crowd* crowd, throng_agent_id agent,
                                           throng_velocity_sample* samples, uint32_t stride,
                                           uint32_t capacity, uint32_t* count);

/* Where an agent is heading: quick enough to ask of every agent after every step. */
throng_result throng_crowd_steering(const throng_crowd* crowd, throng_agent_id agent,
                                    throng_steering_info* info, uint32_t size);
/* These four list the nearest first. A range of 0 means the agent's own. */
throng_result throng_crowd_steering_corners(const throng_crowd* crowd, throng_agent_id agent,
                                            throng_steering_corner* corners, uint32_t stride,
                                            uint32_t most, uint32_t* count);
throng_result throng_crowd_steering_polygons(const throng_crowd* crowd, throng_agent_id agent,
                                             throng_polygon_ref* polygons, uint32_t most,
                                             uint32_t* count);
throng_result throng_crowd_steering_neighbours(const throng_crowd* crowd, throng_agent_id agent,
                                               float range, throng_neighbour* neighbours,
                                               uint32_t stride, uint32_t most, uint32_t* count);
throng_result throng_crowd_steering_walls(const throng_crowd* crowd, throng_agent_id agent,
                                          float range, throng_wall* walls, uint32_t stride,
                                          uint32_t most, uint32_t* count);

/* ---- Debug drawing ---- */

/* Later releases may add kinds. */
typedef uint32_t throng_debug_kind;
enum {
  THRONG_DEBUG_FLOOR = 0,
  THRONG_DEBUG_WALL = 1,
  THRONG_DEBUG_LINK = 2,
  THRONG_DEBUG_DOOR = 3,
  THRONG_DEBUG_OBSTACLE = 4,
  THRONG_DEBUG_CELL = 5,
  THRONG_DEBUG_SOURCE = 6,
  THRONG_DEBUG_AGENT = 7,
  THRONG_DEBUG_FACING = 8,
  THRONG_DEBUG_VELOCITY = 9,
  THRONG_DEBUG_WANTED_VELOCITY = 10,
  THRONG_DEBUG_CHOSEN_VELOCITY = 11,
  THRONG_DEBUG_VELOCITY_SAMPLE = 12,
  THRONG_DEBUG_CORRIDOR = 13,
  THRONG_DEBUG_PATH = 14,
  THRONG_DEBUG_CORNER = 15,
  THRONG_DEBUG_NEIGHBOUR = 16,
  THRONG_DEBUG_NEAR_WALL = 17,
  THRONG_DEBUG_DANGER_ROUTE = 18,
  THRONG_DEBUG_DANGER_DODGE = 19
};

/* A point, a line or a polygon by its `point_count`, or else a volume, with its DebugMeaning. It
 * and what it points to last for the call. */
typedef struct throng_debug_shape {
  uint32_t size;
  throng_debug_kind kind;
  const throng_vec3* points;
  const throng_volume* volume;
  uint32_t point_count;
  throng_agent_state state;
  throng_agent_id agent;
  throng_polygon_ref polygon;
  throng_door_id door;
  throng_obstacle_id obstacle;
  throng_layer_id layer;
  throng_source_id source;
  uint64_t user_data;
  uint32_t area;
  uint32_t flags;
  throng_bool both_ways;
  throng_bool open;
  float value;
  float share;
} throng_debug_shape;

typedef struct throng_debug_draw_options {
  uint32_t size;
  throng_bool mesh;
  throng_bool barriers;
  throng_bool influence;
  throng_bool bodies;
  throng_bool paths;
  throng_bool surroundings;
  throng_bool avoidance;
  throng_bool danger_plans;
  throng_bool has_region;
  throng_vec3 low;
  throng_vec3 high;
  float ahead;
  uint32_t agent_count;
  uint32_t layer_count;
  uint32_t reserved;
  const throng_agent_id* agents; /* Null means all agents. */
  const throng_layer_id* layers; /* Null means all layers. */
} throng_debug_draw_options;

throng_result throng_debug_draw_options_init(throng_debug_draw_options* options, uint32_t size);

typedef void (*throng_debug_drawer)(void* context, const throng_debug_shape* shape);

throng_result throng_navmesh_debug_draw(const throng_navmesh* mesh, throng_debug_drawer drawer,
                                        void* context, const throng_debug_draw_options* options);
throng_result throng_influence_debug_draw(const throng_influence* map, throng_debug_drawer drawer,
                                          void* context, const throng_debug_draw_options* options);
throng_result throng_crowd_debug_draw(const throng_crowd* crowd, throng_debug_drawer drawer,
                                      void* context, const throng_debug_draw_options* options);

/* ---- A crowd's state ---- */

typedef struct throng_import_options {
  uint32_t size;
  throng_bool has_position;
  throng_vec3 position;
  uint32_t reserved;
  throng_agent_id quarry; /* The target of its order. */
  /* Room for the new ids of its orders and of what it emits. Since the agent has been added by
   * then, a list that is cut short is no error. */
  uint32_t order_capacity;
  uint32_t source_capacity;
  throng_order_id* orders;
  throng_source_id* sources;
} throng_import_options;

typedef struct throng_import_info {
  throng_agent_id agent;
  uint32_t order_count; /* The whole length of each list. */
  uint32_t source_count;
} throng_import_info;

throng_result throng_import_options_init(throng_import_options* options, uint32_t size);

throng_result throng_crowd_state_hash(const throng_crowd* crowd, uint64_t* hash);
throng_result throng_crowd_save(const throng_crowd* crowd, const throng_save_options* options,
                                void* bytes, uint64_t capacity, uint64_t* count);
/* `info` may be null. */
throng_result throng_crowd_restore(throng_crowd* crowd, const void* bytes, uint64_t byte_count,
                                   const throng_restore_options* options, throng_restore_info* info,
                                   uint32_t size);
throng_result throng_crowd_export_agent(const throng_crowd* crowd, throng_agent_id agent,
                                        void* bytes, uint64_t capacity, uint64_t* count);
/* `info` may be null. It is all 0 if the import fails. */
throng_result throng_crowd_import_agent(throng_crowd* crowd, const void* bytes, uint64_t byte_count,
                                        const throng_import_options* options,
                                        throng_import_info* info, uint32_t size);

/* THRONG_DECLARATIONS_END */

#ifdef __cplusplus
}
#endif

#endif
