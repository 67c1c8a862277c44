// The crowd: its life, and the calls that change it.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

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
  return call(crowd, &Crowd::set_def, NoOutput(), agent, Needed(def));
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

throng_result throng_crowd_chase(throng_crowd* crowd, throng_agent_id agent, throng_agent_id quarry,
                                 const throng_chase_options* options, throng_order_id* order) {
  return call(crowd, &Crowd::chase, NewId(order), agent, quarry, options);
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

// The host's hand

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
  return call(crowd, &Crowd::move_obstacle, NoOutput(), obstacle, Needed(volume));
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
  return call(crowd, &Crowd::set_filter, NoOutput(), id, Needed(filter));
}

throng_result throng_crowd_add_avoidance(throng_crowd* crowd, const throng_avoidance_def* def,
                                         throng_avoidance_id* id) {
  return call(crowd, &Crowd::add_avoidance, NewId(id), def);
}

throng_result throng_crowd_set_avoidance(throng_crowd* crowd, throng_avoidance_id id,
                                         const throng_avoidance_def* def) {
  return call(crowd, &Crowd::set_avoidance, NoOutput(), id, Needed(def));
}

// State

throng_result throng_crowd_restore(throng_crowd* crowd, const void* bytes, uint64_t byte_count,
                                   const throng_restore_options* options, throng_restore_info* info,
                                   uint32_t size) {
  return call(crowd, &Crowd::restore, MaybeRestoreInfo(info, size),
              Items(bytes, byte_count, "bytes"), options);
}

throng_result throng_crowd_import_agent(throng_crowd* crowd, const void* bytes, uint64_t byte_count,
                                        const throng_import_options* options,
                                        throng_agent_id* agent, throng_order_id* orders,
                                        uint32_t capacity, uint32_t* count) {
  return run(crowd, NewId(agent), [&](Crowd& core) {
    if (capacity > 0) need(orders, "the list that has a capacity");
    const Result<ImportInfo> info =
        core.import_agent(bytes_of(bytes, byte_count), from_c<ImportOptions>(options));
    insist(info);
    std::copy_n(info->orders.begin(), std::min<std::size_t>(info->orders.size(), capacity), orders);
    if (count != nullptr) assign(*count, info->orders.size());
    return info->agent;
  });
}
