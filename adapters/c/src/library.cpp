// What belongs to no mesh, crowd or map: versions, defaults, pools and paths.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

template <Growing C>
throng_result write_defaults(C* place, uint32_t size) {
  return answer(Struct(place, size), [] { return typename StructMapping<C>::Cpp{}; });
}

throng_result read_path(const throng_path* path, const auto& output) {
  return answer(output, [&]() -> const Path& { return need(path, "the path").path; });
}

}  // namespace

const char* throng_version() { return THRONG_VERSION; }
uint32_t throng_simulation_version() { return simulation_version; }
uint32_t throng_snapshot_version() { return snapshot_version; }

uint32_t throng_ends_order(uint32_t event_type) {
  return ends_order(static_cast<EventType>(event_type)) ? 1 : 0;
}

#define THRONG_INIT(CStruct, parameter)                             \
  throng_result CStruct##_init(CStruct* parameter, uint32_t size) { \
    return write_defaults(parameter, size);                         \
  }

THRONG_INIT(throng_navmesh_def, def)
THRONG_INIT(throng_navmesh_file_options, options)
THRONG_INIT(throng_polygon_def, def)
THRONG_INIT(throng_link_def, def)
THRONG_INIT(throng_tile_def, def)
THRONG_INIT(throng_filter, filter)
THRONG_INIT(throng_query_options, options)
THRONG_INIT(throng_save_options, options)
THRONG_INIT(throng_restore_options, options)
THRONG_INIT(throng_influence_def, def)
THRONG_INIT(throng_grid_def, def)
THRONG_INIT(throng_layer_def, def)
THRONG_INIT(throng_stamp, stamp)
THRONG_INIT(throng_motion, motion)
THRONG_INIT(throng_source_options, options)
THRONG_INIT(throng_blend_term, term)
THRONG_INIT(throng_reading, reading)
THRONG_INIT(throng_spot_options, options)
THRONG_INIT(throng_exposure_options, options)
THRONG_INIT(throng_safe_path_options, options)
THRONG_INIT(throng_sight_options, options)
THRONG_INIT(throng_sample_grid, grid)
THRONG_INIT(throng_openness_options, options)
THRONG_INIT(throng_crowd_def, def)
THRONG_INIT(throng_agent_def, def)
THRONG_INIT(throng_agent_arrays, arrays)
THRONG_INIT(throng_move_options, options)
THRONG_INIT(throng_route_options, options)
THRONG_INIT(throng_patrol_options, options)
THRONG_INIT(throng_wander_options, options)
THRONG_INIT(throng_chase_options, options)
THRONG_INIT(throng_follow_options, options)
THRONG_INIT(throng_group_options, options)
THRONG_INIT(throng_velocity_options, options)
THRONG_INIT(throng_flee_options, options)
THRONG_INIT(throng_engage_options, options)
THRONG_INIT(throng_volume, volume)
THRONG_INIT(throng_avoidance_def, def)
THRONG_INIT(throng_watch_options, options)
THRONG_INIT(throng_find_options, options)
THRONG_INIT(throng_walker_options, options)
THRONG_INIT(throng_way_def, def)
THRONG_INIT(throng_debug_draw_options, options)
THRONG_INIT(throng_import_options, options)

throng_result throng_pool_create(uint32_t threads, throng_pool** pool) {
  return create(pool, [&] { return new throng_pool{SharedPool::start(threads)}; });
}

void throng_pool_destroy(throng_pool* pool) { delete pool; }

throng_result throng_pool_thread_count(const throng_pool* pool, uint32_t* threads) {
  return answer(Value(threads), [&] { return need(pool, "the pool").threads->thread_count(); });
}

throng_result throng_pool_tasks(throng_pool* pool, throng_tasks* tasks) {
  return answer(Value(tasks), [&] { return need(pool, "the pool").threads->tasks(); });
}

throng_result throng_path_create(throng_path** path) {
  return create(path, [] { return new throng_path; });
}

void throng_path_destroy(throng_path* path) { delete path; }

throng_result throng_path_describe(const throng_path* path, throng_path_info* info, uint32_t size) {
  return read_path(path, Struct(info, size));
}

throng_result throng_path_corners(const throng_path* path, throng_path_corner* corners,
                                  uint32_t stride, uint32_t capacity, uint32_t* count) {
  return read_path(path, Part(&Path::corners, List(corners, stride, capacity, count)));
}

throng_result throng_path_corridor(const throng_path* path, throng_polygon_ref* polygons,
                                   uint32_t capacity, uint32_t* count) {
  return read_path(path, Part(&Path::corridor, List(polygons, capacity, count)));
}
