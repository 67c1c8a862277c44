// The calls that read a crowd.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

/// Asks `Crowd::steering` for one of its lists, of the length that the host has room for.
template <class Item>
throng_result steering_list(const throng_crowd* crowd, throng_agent_id agent, float range,
                            std::span<Item> SteeringOptions::*room, uint32_t SteeringInfo::*filled,
                            const auto& list) {
  return run(crowd, list, [&](const Crowd& core) {
    std::vector<Item> items(list.capacity());
    SteeringOptions options{.range = range};
    options.*room = items;
    const Result<SteeringInfo> info = core.steering(from_c<AgentId>(agent), options);
    insist(info);
    items.resize(*info.*filled);
    return items;
  });
}

}  // namespace

// Agents

throng_result throng_crowd_agent_def(const throng_crowd* crowd, throng_agent_id agent,
                                     throng_agent_def* def, uint32_t size) {
  return call(crowd, &Crowd::def, Struct(def, size), agent);
}

throng_result throng_crowd_agent(const throng_crowd* crowd, throng_agent_id agent,
                                 throng_agent_info* info, uint32_t size) {
  return call(crowd, &Crowd::agent, Struct(info, size), agent);
}

throng_result throng_crowd_contains(const throng_crowd* crowd, throng_agent_id agent,
                                    uint32_t* contains) {
  return call(crowd, &Crowd::contains, Value(contains), agent);
}

throng_result throng_crowd_agent_count(const throng_crowd* crowd, uint32_t* count) {
  return call(crowd, &Crowd::agent_count, Value(count));
}

throng_result throng_crowd_agents(const throng_crowd* crowd, throng_agent_info* agents,
                                  uint32_t stride, uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::agents, List(agents, stride, capacity, count));
}

throng_result throng_crowd_crossing(const throng_crowd* crowd, throng_agent_id agent,
                                    throng_link_crossing* crossing, uint32_t size) {
  return call(crowd, &Crowd::crossing, Struct(crossing, size), agent);
}

// The last step

throng_result throng_crowd_events(const throng_crowd* crowd, throng_event* events, uint32_t stride,
                                  uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::events, List(events, stride, capacity, count));
}

throng_result throng_crowd_stats(const throng_crowd* crowd, throng_step_stats* stats,
                                 uint32_t size) {
  return call(crowd, &Crowd::stats, Struct(stats, size));
}

throng_result throng_crowd_phase_times(const throng_crowd* crowd, throng_phase_time* phases,
                                       uint32_t stride, uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::stats,
              Part(&StepStats::phases, List(phases, stride, capacity, count)));
}

// Obstacles, doors and presets

throng_result throng_crowd_obstacle(const throng_crowd* crowd, throng_obstacle_id obstacle,
                                    throng_volume* volume, uint32_t size) {
  return call(crowd, &Crowd::obstacle, Struct(volume, size), obstacle);
}

throng_result throng_crowd_obstacles(const throng_crowd* crowd, throng_obstacle_id* obstacles,
                                     uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::obstacles, List(obstacles, capacity, count));
}

throng_result throng_crowd_door_open(const throng_crowd* crowd, throng_door_id door,
                                     uint32_t* open) {
  return call(crowd, &Crowd::door, Part(&DoorInfo::open, Value(open)), door);
}

throng_result throng_crowd_door_polygons(const throng_crowd* crowd, throng_door_id door,
                                         throng_polygon_ref* polygons, uint32_t capacity,
                                         uint32_t* count) {
  return call(crowd, &Crowd::door, Part(&DoorInfo::polygons, List(polygons, capacity, count)),
              door);
}

throng_result throng_crowd_doors(const throng_crowd* crowd, throng_door_id* doors,
                                 uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::doors, List(doors, capacity, count));
}

throng_result throng_crowd_filter(const throng_crowd* crowd, throng_filter_id id,
                                  throng_filter* filter, uint32_t size) {
  return call(crowd, &Crowd::filter, Struct(filter, size), id);
}

throng_result throng_crowd_avoidance(const throng_crowd* crowd, throng_avoidance_id id,
                                     throng_avoidance_def* def, uint32_t size) {
  return call(crowd, &Crowd::avoidance, Struct(def, size), id);
}

// Queries

throng_result throng_crowd_find_agents(const throng_crowd* crowd, const throng_volume* volume,
                                       const throng_find_options* options, throng_agent_id* found,
                                       uint32_t capacity, uint32_t* count) {
  return run(crowd, List(found, capacity, count), [&](const Crowd& core) {
    std::vector<AgentId> agents;
    insist(core.find_agents(from_c<Volume>(Needed(volume)), agents, from_c<FindOptions>(options)));
    return agents;
  });
}

throng_result throng_crowd_find_noticed(const throng_crowd* crowd, throng_agent_id agent,
                                        throng_agent_id* found, uint32_t capacity,
                                        uint32_t* count) {
  return run(crowd, List(found, capacity, count), [&](const Crowd& core) {
    std::vector<AgentId> agents;
    insist(core.find_noticed(from_c<AgentId>(agent), agents));
    return agents;
  });
}

throng_result throng_crowd_slide(const throng_crowd* crowd, throng_agent_id agent, throng_vec3 to,
                                 throng_slide_info* info, uint32_t size) {
  return call(crowd, &Crowd::slide, Struct(info, size), agent, to);
}

throng_result throng_crowd_find_changed(const throng_crowd* crowd, throng_agent_id* found,
                                        uint32_t capacity, uint32_t* count) {
  return run(crowd, List(found, capacity, count), [](const Crowd& core) {
    std::vector<AgentId> agents;
    core.find_changed(agents);
    return agents;
  });
}

throng_result throng_crowd_find_path(const throng_crowd* crowd, throng_vec3 from, throng_vec3 to,
                                     const throng_walker_options* options, throng_path* path) {
  return call(crowd, &Crowd::find_path, PathOutput(path), from, to, options);
}

throng_result throng_crowd_walking_distance(const throng_crowd* crowd, throng_vec3 from,
                                            throng_vec3 to, const throng_walker_options* options,
                                            float* distance) {
  return call(crowd, &Crowd::walking_distance, Value(distance), from, to, options);
}

throng_result throng_crowd_raycast(const throng_crowd* crowd, throng_vec3 from, throng_vec3 to,
                                   const throng_walker_options* options, throng_ray_hit* hit,
                                   uint32_t size) {
  return call(crowd, &Crowd::raycast, Struct(hit, size), from, to, options);
}

throng_result throng_crowd_would_block(const throng_crowd* crowd, const throng_volume* obstacles,
                                       uint32_t obstacle_count, const throng_way_def* defs,
                                       uint32_t def_count, const throng_agent_id* agents,
                                       uint32_t agent_count, uint32_t* blocks,
                                       throng_way_info* ways, uint32_t stride, uint32_t capacity,
                                       uint32_t* count) {
  const Both output(Part(&BlockInfo::blocks, Value(blocks)),
                    Part(&BlockInfo::ways, List(ways, stride, capacity, count)));
  return run(crowd, output, [&](const Crowd& core) {
    const auto own_ways = from_c<std::vector<WayDef>>(Items(defs, def_count, "defs"));
    const auto own_agents = from_c<std::vector<AgentId>>(Items(agents, agent_count, "agents"));
    Result<BlockInfo> info =
        core.would_block(from_c<std::vector<Volume>>(Items(obstacles, obstacle_count, "obstacles")),
                         {own_ways, own_agents});
    if (info) info->ways.insert(info->ways.end(), info->agents.begin(), info->agents.end());
    return info;
  });
}

// Inspection

throng_result throng_crowd_path(const throng_crowd* crowd, throng_agent_id agent, uint32_t* status,
                                throng_path* path) {
  return call(
      crowd, &Crowd::path,
      Both(Part(&AgentPath::status, Value(status)), Part(&AgentPath::path, PathOutput(path))),
      agent);
}

throng_result throng_crowd_danger_route(const throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3* points, uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::danger_plan, Part(&DangerPlan::route, List(points, capacity, count)),
              agent);
}

throng_result throng_crowd_danger_dodge(const throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3* points, uint32_t capacity, uint32_t* count) {
  return call(crowd, &Crowd::danger_plan, Part(&DangerPlan::dodge, List(points, capacity, count)),
              agent);
}

throng_result throng_crowd_inspect(const throng_crowd* crowd, throng_agent_id agent,
                                   throng_agent_inspection* inspection, uint32_t size) {
  return call(crowd, &Crowd::inspect, Struct(inspection, size), agent);
}

throng_result throng_crowd_inspect_neighbours(const throng_crowd* crowd, throng_agent_id agent,
                                              throng_neighbour* neighbours, uint32_t stride,
                                              uint32_t capacity, uint32_t* count) {
  const List list(neighbours, stride, capacity, count);
  return call(crowd, &Crowd::inspect, Part(&AgentInspection::neighbours, list), agent);
}

throng_result throng_crowd_inspect_walls(const throng_crowd* crowd, throng_agent_id agent,
                                         throng_wall* walls, uint32_t stride, uint32_t capacity,
                                         uint32_t* count) {
  const List list(walls, stride, capacity, count);
  return call(crowd, &Crowd::inspect, Part(&AgentInspection::walls, list), agent);
}

throng_result throng_crowd_inspect_samples(const throng_crowd* crowd, throng_agent_id agent,
                                           throng_velocity_sample* samples, uint32_t stride,
                                           uint32_t capacity, uint32_t* count) {
  const List list(samples, stride, capacity, count);
  return call(crowd, &Crowd::inspect, Part(&AgentInspection::samples, list), agent);
}

throng_result throng_crowd_steering(const throng_crowd* crowd, throng_agent_id agent,
                                    throng_steering_info* info, uint32_t size) {
  return run(crowd, Struct(info, size),
             [&](const Crowd& core) { return core.steering(from_c<AgentId>(agent)); });
}

throng_result throng_crowd_steering_corners(const throng_crowd* crowd, throng_agent_id agent,
                                            throng_steering_corner* corners, uint32_t stride,
                                            uint32_t most, uint32_t* count) {
  return steering_list(crowd, agent, 0, &SteeringOptions::corners, &SteeringInfo::corner_count,
                       List(corners, stride, most, count));
}

throng_result throng_crowd_steering_polygons(const throng_crowd* crowd, throng_agent_id agent,
                                             throng_polygon_ref* polygons, uint32_t most,
                                             uint32_t* count) {
  return steering_list(crowd, agent, 0, &SteeringOptions::polygons, &SteeringInfo::polygon_count,
                       List(polygons, most, count));
}

throng_result throng_crowd_steering_neighbours(const throng_crowd* crowd, throng_agent_id agent,
                                               float range, throng_neighbour* neighbours,
                                               uint32_t stride, uint32_t most, uint32_t* count) {
  return steering_list(crowd, agent, range, &SteeringOptions::neighbours,
                       &SteeringInfo::neighbour_count, List(neighbours, stride, most, count));
}

throng_result throng_crowd_steering_walls(const throng_crowd* crowd, throng_agent_id agent,
                                          float range, throng_wall* walls, uint32_t stride,
                                          uint32_t most, uint32_t* count) {
  return steering_list(crowd, agent, range, &SteeringOptions::walls, &SteeringInfo::wall_count,
                       List(walls, stride, most, count));
}

// State

throng_result throng_crowd_state_hash(const throng_crowd* crowd, uint64_t* hash) {
  return call(crowd, &Crowd::state_hash, Value(hash));
}

throng_result throng_crowd_save(const throng_crowd* crowd, const throng_save_options* options,
                                void* bytes, uint64_t capacity, uint64_t* count) {
  const Length length(bytes, capacity, count);
  return run(crowd, length, [&](const Crowd& core) {
    const std::span buffer(static_cast<std::byte*>(bytes), length.fit(PTRDIFF_MAX));
    return core.save_into(buffer, from_c<SaveOptions>(options));
  });
}

throng_result throng_crowd_export_agent(const throng_crowd* crowd, throng_agent_id agent,
                                        void* bytes, uint64_t capacity, uint64_t* count) {
  return call(crowd, &Crowd::export_agent, Room(bytes, capacity, count), agent);
}
