// The crowd: its life, and the calls that change it.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

/// Lays the host's struct over the present value, so that an older one leaves later fields alone.
template <class Id, class Setting, Growing C>
throng_result amend(throng_crowd* crowd, Result<Setting> (Crowd::*get)(Id) const,
                    Status (Crowd::*set)(Id, const Setting&), auto given_id, const C* given) {
  return run(crowd, NoOutput(), [&](Crowd& core) {
    const auto id = from_c<Id>(given_id);
    Result<Setting> setting = (core.*get)(id);
    insist(setting);
    assign(*setting, Needed(given));
    return (core.*set)(id, *setting);
  });
}

void write_ids_that_fit(const auto& ids, std::span<std::uint64_t> room) {
  for (std::size_t k = 0; k < std::min(ids.size(), room.size()); ++k) assign(room[k], ids[k]);
}

}  // namespace

throng_result throng_crowd_create(const throng_navmesh* mesh, const throng_crowd_def* def,
                                  throng_crowd** crowd) {
  return create(crowd, [&] {
    const NavMesh& floor = core_of(mesh);
    auto own = from_c<Hooked<CrowdDef>>(def);
    const std::shared_ptr<Backing> backing = back(own, mesh->backing);
    Crowd core(floor, own);
    insist(core.status());
    return new throng_crowd{backing, std::move(core)};
  });
}

void throng_crowd_destroy(throng_crowd* crowd) { delete crowd; }

throng_result throng_crowd_mesh(const throng_crowd* crowd, throng_navmesh** mesh) {
  return create(mesh, [&] {
    const NavMesh floor = core_of(crowd).mesh();
    return new throng_navmesh{crowd->backing->floor(), floor};
  });
}

throng_result throng_crowd_influence(throng_crowd* crowd, throng_influence** map) {
  return create(map, [&] {
    core_of(crowd);
    return &crowd->map;
  });
}

throng_result throng_crowd_step(throng_crowd* crowd, float dt) {
  return call(crowd, &Crowd::step, NoOutput(), dt);
}

// Agents

throng_result throng_crowd_add(throng_crowd* crowd, throng_vec3 position,
                               const throng_agent_def* def, throng_agent_id* agent) {
  return call(crowd, &Crowd::add, NewId(agent), position, def);
}

throng_result throng_crowd_remove(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::remove, NoOutput(), agent);
}

throng_result throng_crowd_set_agent_def(throng_crowd* crowd, throng_agent_id agent,
                                         const throng_agent_def* def) {
  return amend(crowd, &Crowd::def, &Crowd::set_def, agent, def);
}

// Orders

throng_result throng_crowd_move_to(throng_crowd* crowd, throng_agent_id agent, throng_vec3 goal,
                                   const throng_move_options* options, throng_order_id* order) {
  return call(crowd, &Crowd::move_to, NewId(order), agent, goal, options);
}

throng_result throng_crowd_follow_route(throng_crowd* crowd, throng_agent_id agent,
                                        const throng_vec3* points, uint32_t point_count,
                                        const throng_route_options* options,
                                        throng_order_id* order) {
  return call(crowd, &Crowd::follow_route, NewId(order), agent,
              Items(points, point_count, "points"), options);
}

throng_result throng_crowd_patrol(throng_crowd* crowd, throng_agent_id agent,
                                  const throng_vec3* points, uint32_t point_count,
                                  const throng_patrol_options* options, throng_order_id* order) {
  return call(crowd, &Crowd::patrol, NewId(order), agent, Items(points, point_count, "points"),
              options);
}

throng_result throng_crowd_wander(throng_crowd* crowd, throng_agent_id agent, throng_vec3 centre,
                                  const throng_wander_options* options, throng_order_id* order) {
  return call(crowd, &Crowd::wander, NewId(order), agent, centre, options);
}

throng_result throng_crowd_chase(throng_crowd* crowd, throng_agent_id agent, throng_agent_id target,
                                 const throng_chase_options* options, throng_order_id* order) {
  return call(crowd, &Crowd::chase, NewId(order), agent, target, options);
}

throng_result throng_crowd_follow(throng_crowd* crowd, throng_agent_id agent,
                                  throng_agent_id leader, const throng_follow_options* options,
                                  throng_order_id* order) {
  return call(crowd, &Crowd::follow, NewId(order), agent, leader, options);
}

throng_result throng_crowd_move_group(throng_crowd* crowd, const throng_agent_id* agents,
                                      uint32_t agent_count, throng_vec3 goal,
                                      const throng_group_options* options, throng_order_id* order) {
  return run(crowd, NewId(order), [&](Crowd& core) {
    return core.move_group(from_c<std::vector<AgentId>>(Items(agents, agent_count, "agents")),
                           from_c<Vec3>(goal), from_c<GroupOptions>(options));
  });
}

throng_result throng_crowd_hold_velocity(throng_crowd* crowd, throng_agent_id agent,
                                         throng_vec3 velocity,
                                         const throng_velocity_options* options,
                                         throng_order_id* order) {
  return call(crowd, &Crowd::hold_velocity, NewId(order), agent, velocity, options);
}

throng_result throng_crowd_flee(throng_crowd* crowd, throng_agent_id agent, throng_layer_id layer,
                                const throng_flee_options* options, throng_order_id* order) {
  return call(crowd, &Crowd::flee, NewId(order), agent, layer, options);
}

throng_result throng_crowd_engage(throng_crowd* crowd, throng_agent_id agent,
                                  throng_agent_id target, const throng_engage_options* options,
                                  throng_order_id* order) {
  return call(crowd, &Crowd::engage, NewId(order), agent, target, options);
}

throng_result throng_crowd_stop(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::stop, NoOutput(), agent);
}

// Noticing

throng_result throng_crowd_watch(throng_crowd* crowd, throng_agent_id agent,
                                 const throng_watch_options* options) {
  return call(crowd, &Crowd::watch, NoOutput(), agent, options);
}

throng_result throng_crowd_stop_watching(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::stop_watching, NoOutput(), agent);
}

// External control

throng_result throng_crowd_set_position(throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3 position) {
  return call(crowd, &Crowd::set_position, NoOutput(), agent, position);
}

throng_result throng_crowd_teleport(throng_crowd* crowd, throng_agent_id agent,
                                    throng_vec3 position) {
  return call(crowd, &Crowd::teleport, NoOutput(), agent, position);
}

throng_result throng_crowd_set_velocity(throng_crowd* crowd, throng_agent_id agent,
                                        throng_vec3 velocity) {
  return call(crowd, &Crowd::set_velocity, NoOutput(), agent, velocity);
}

throng_result throng_crowd_face(throng_crowd* crowd, throng_agent_id agent, throng_vec3 direction) {
  return call(crowd, &Crowd::face, NoOutput(), agent, direction);
}

throng_result throng_crowd_pause(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::pause, NoOutput(), agent);
}

throng_result throng_crowd_resume(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::resume, NoOutput(), agent);
}

throng_result throng_crowd_knock_back(throng_crowd* crowd, throng_agent_id agent,
                                      throng_vec3 displacement, float seconds) {
  return call(crowd, &Crowd::knock_back, NoOutput(), agent, displacement, seconds);
}

throng_result throng_crowd_finish_link(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::finish_link, NoOutput(), agent);
}

throng_result throng_crowd_abort_link(throng_crowd* crowd, throng_agent_id agent) {
  return call(crowd, &Crowd::abort_link, NoOutput(), agent);
}

// Obstacles, doors, danger and presets

throng_result throng_crowd_add_obstacle(throng_crowd* crowd, const throng_volume* volume,
                                        throng_obstacle_id* obstacle) {
  return call(crowd, &Crowd::add_obstacle, NewId(obstacle), Needed(volume));
}

throng_result throng_crowd_move_obstacle(throng_crowd* crowd, throng_obstacle_id obstacle,
                                         const throng_volume* volume) {
  return amend(crowd, &Crowd::obstacle, &Crowd::move_obstacle, obstacle, volume);
}

throng_result throng_crowd_remove_obstacle(throng_crowd* crowd, throng_obstacle_id obstacle) {
  return call(crowd, &Crowd::remove_obstacle, NoOutput(), obstacle);
}

throng_result throng_crowd_add_door(throng_crowd* crowd, const throng_polygon_ref* polygons,
                                    uint32_t polygon_count, throng_door_id* door) {
  return call(crowd, &Crowd::add_door, NewId(door), Items(polygons, polygon_count, "polygons"));
}

throng_result throng_crowd_set_door_open(throng_crowd* crowd, throng_door_id door, uint32_t open) {
  return call(crowd, &Crowd::set_door_open, NoOutput(), door, open);
}

throng_result throng_crowd_remove_door(throng_crowd* crowd, throng_door_id door) {
  return call(crowd, &Crowd::remove_door, NoOutput(), door);
}

throng_result throng_crowd_emit(throng_crowd* crowd, throng_agent_id agent, throng_layer_id layer,
                                const throng_stamp* stamp, throng_source_id* source) {
  return call(crowd, &Crowd::emit, NewId(source), agent, layer, Needed(stamp));
}

throng_result throng_crowd_avoid(throng_crowd* crowd, throng_agent_id agent, throng_layer_id layer,
                                 float caution) {
  return call(crowd, &Crowd::avoid, NoOutput(), agent, layer, caution);
}

throng_result throng_crowd_add_filter(throng_crowd* crowd, const throng_filter* filter,
                                      throng_filter_id* id) {
  return call(crowd, &Crowd::add_filter, NewId(id), Needed(filter));
}

throng_result throng_crowd_set_filter(throng_crowd* crowd, throng_filter_id id,
                                      const throng_filter* filter) {
  return amend(crowd, &Crowd::filter, &Crowd::set_filter, id, filter);
}

throng_result throng_crowd_add_avoidance(throng_crowd* crowd, const throng_avoidance_def* def,
                                         throng_avoidance_id* id) {
  return call(crowd, &Crowd::add_avoidance, NewId(id), def);
}

throng_result throng_crowd_set_avoidance(throng_crowd* crowd, throng_avoidance_id id,
                                         const throng_avoidance_def* def) {
  return amend(crowd, &Crowd::avoidance, &Crowd::set_avoidance, id, def);
}

// State

throng_result throng_crowd_restore(throng_crowd* crowd, const void* bytes, uint64_t byte_count,
                                   const throng_restore_options* options, throng_restore_info* info,
                                   uint32_t size) {
  return call(crowd, &Crowd::restore, MaybeStruct(info, size), Items(bytes, byte_count, "bytes"),
              options);
}

throng_result throng_crowd_import_agent(throng_crowd* crowd, const void* bytes, uint64_t byte_count,
                                        const throng_import_options* options,
                                        throng_import_info* info, uint32_t size) {
  return run(crowd, MaybeStruct(info, size), [&](Crowd& core) {
    const auto asked = from_c<Import>(options);
    if (asked.order_capacity > 0) need(asked.orders, "orders, which has a capacity,");
    if (asked.source_capacity > 0) need(asked.sources, "sources, which has a capacity,");
    Result<ImportInfo> arrival = core.import_agent(bytes_of(bytes, byte_count), asked);
    insist(arrival);
    write_ids_that_fit(arrival->orders, {asked.orders, asked.order_capacity});
    write_ids_that_fit(arrival->sources, {asked.sources, asked.source_capacity});
    return arrival;
  });
}
