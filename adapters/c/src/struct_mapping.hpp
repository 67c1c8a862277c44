// Maps each C struct that can grow to its C++ struct, field by field.
#pragma once

#include "convert.hpp"

// Is followed by a body, which calls `copy(c.field, cpp.field)` for each field.
#define THRONG_MAP_STRUCT(CStruct, CppStruct)            \
  template <>                                            \
  struct StructMapping<CStruct> {                        \
    using Cpp = CppStruct;                               \
    static constexpr const char* name = #CStruct;        \
    template <class Copy, class Other>                   \
    static void pair(Copy copy, CStruct& c, Other& cpp); \
  };                                                     \
  template <class Copy, class Other>                     \
  void StructMapping<CStruct>::pair(Copy copy, CStruct& c, Other& cpp)

// Copies fields that have one name on both sides. Each scan expands one more, up to 27.
#define THRONG_SAME(...) THRONG_SCAN_3(THRONG_SCAN_3(THRONG_EACH(__VA_ARGS__)))
#define THRONG_SCAN_3(...) THRONG_SCAN_2(THRONG_SCAN_2(THRONG_SCAN_2(__VA_ARGS__)))
#define THRONG_SCAN_2(...) THRONG_SCAN_1(THRONG_SCAN_1(THRONG_SCAN_1(__VA_ARGS__)))
#define THRONG_SCAN_1(...) __VA_ARGS__
#define THRONG_EACH(field, ...) \
  copy(c.field, cpp.field) __VA_OPT__(; THRONG_AGAIN THRONG_NO_ARGUMENTS(__VA_ARGS__))
#define THRONG_AGAIN() THRONG_EACH
#define THRONG_NO_ARGUMENTS ()

namespace throng::c {

/// What C asks of the host's threads and memory, before it is made into C++'s hooks.
struct Hooks {
  throng_allocator allocator{};
  Tasks tasks;
  std::uint32_t threads = 1;
};

template <class Def>
struct Hooked : Def {
  Hooks hooks;
};

/// A tile with the arrays that had to be converted.
struct Tile : TileDef {
  std::vector<PolygonDef> own_polygons;
  std::vector<LinkDef> own_links;
};

/// With the host's room for the lists of the answer.
struct Import : ImportOptions {
  std::uint32_t order_capacity = 0;
  std::uint32_t source_capacity = 0;
  throng_order_id* orders = nullptr;
  throng_source_id* sources = nullptr;
};

/// The host's arrays for a bulk read, whose length comes with the call.
struct HostArrays {
  throng_strided_span ids{};
  throng_strided_span positions{};
  throng_strided_span velocities{};
  throng_strided_span facings{};
  throng_strided_span states{};
  throng_strided_span orders{};
  throng_strided_span user_data{};
};

struct Reading {
  Blend blend() const {
    Blend whole(layer, weight);
    for (const Blend::Term& term : terms) whole = whole.with(term);
    return whole;
  }

  LayerId layer;
  float weight = 1;
  std::vector<Blend::Term> terms;
  ReadOptions read;
};

// The navmesh

THRONG_MAP_STRUCT(throng_navmesh_def, Hooked<NavMeshDef>) {
  THRONG_SAME(agent_radius, agent_height, agent_climb);
  copy(c.allocator, cpp.hooks.allocator);
}
THRONG_MAP_STRUCT(throng_navmesh_file_options, Hooked<NavMeshFileOptions>) {
  copy(c.allocator, cpp.hooks.allocator);
}
THRONG_MAP_STRUCT(throng_polygon_def, PolygonDef) {
  THRONG_SAME(first_index, index_count, flags, area, walls, first_detail_triangle,
              detail_triangle_count, ref, headroom);
}
THRONG_MAP_STRUCT(throng_link_def, LinkDef) {
  THRONG_SAME(radius, both_ways, flags, area, user_data, ref);
  copy(c.start_point, cpp.start);
  copy(c.end_point, cpp.end);
}
THRONG_MAP_STRUCT(throng_tile_def, Tile) {
  THRONG_SAME(key);
  copy.inward(Items(c.vertices, c.vertex_count, "vertices"), cpp.vertices);
  copy.inward(Items(c.indices, c.index_count, "indices"), cpp.indices);
  copy.inward(Items(c.polygons, c.polygon_count, "polygons"), cpp.own_polygons);
  copy.inward(Items(c.detail_triangles, c.detail_triangle_count, "detail_triangles"),
              cpp.detail_triangles);
  copy.inward(Items(c.links, c.link_count, "links"), cpp.own_links);
}
THRONG_MAP_STRUCT(throng_filter, Filter) { THRONG_SAME(include, exclude, area_costs); }
THRONG_MAP_STRUCT(throng_query_options, QueryOptions) {
  THRONG_SAME(reach);
  copy.inward(c.filter, cpp.filter);
}
THRONG_MAP_STRUCT(throng_navmesh_info, NavMeshInfo) {
  THRONG_SAME(tile_count, polygon_count, link_count, part_count, occluder_count);
  copy(c.agent_radius, cpp.def.agent_radius);
  copy(c.agent_height, cpp.def.agent_height);
  copy(c.agent_climb, cpp.def.agent_climb);
  copy(c.low, cpp.bounds.low);
  copy(c.high, cpp.bounds.high);
}
THRONG_MAP_STRUCT(throng_mesh_point, MeshPoint) { THRONG_SAME(polygon, position); }
THRONG_MAP_STRUCT(throng_ray_hit, RayHit) {
  THRONG_SAME(normal, hit, fraction);
  copy(c.polygon, cpp.end.polygon);
  copy(c.position, cpp.end.position);
}
THRONG_MAP_STRUCT(throng_polygon_info, PolygonInfo) {
  THRONG_SAME(ref, tile, flags, area, part, headroom);
}
THRONG_MAP_STRUCT(throng_polygon_edge, PolygonEdge) {
  THRONG_SAME(neighbour);
  copy(c.start_point, cpp.start);
}
THRONG_MAP_STRUCT(throng_path_info, Path) {
  THRONG_SAME(length, partial);
  copy(c.start_point, cpp.start);
  copy(c.end_point, cpp.end);
}
THRONG_MAP_STRUCT(throng_path_corner, PathCorner) { THRONG_SAME(link, position); }

// Snapshots

THRONG_MAP_STRUCT(throng_save_options, SaveOptions) { THRONG_SAME(exact); }
THRONG_MAP_STRUCT(throng_restore_options, RestoreOptions) {
  THRONG_SAME(exact);
  THRONG_SAME(any_mesh);
}
THRONG_MAP_STRUCT(throng_restore_info, RestoreInfo) { THRONG_SAME(exact, note); }
THRONG_MAP_STRUCT(throng_import_options, Import) {
  THRONG_SAME(quarry, order_capacity, source_capacity, orders, sources);
  copy.inward(Maybe(c.has_position, c.position), cpp.position);
}
THRONG_MAP_STRUCT(throng_import_info, ImportInfo) {
  THRONG_SAME(agent);
  copy(c.order_count, cpp.orders.size());
  copy(c.source_count, cpp.sources.size());
}

// Influence

THRONG_MAP_STRUCT(throng_influence_def, Hooked<InfluenceMapDef>) {
  THRONG_SAME(cell_size);
  copy(c.threads, cpp.hooks.threads);
  copy(c.tasks, cpp.hooks.tasks);
  copy(c.allocator, cpp.hooks.allocator);
}
THRONG_MAP_STRUCT(throng_grid_def, GridDef) {
  THRONG_SAME(width, depth, origin);
  copy.inward(Items(c.blocked, c.blocked_count, "blocked"), cpp.blocked);
}
THRONG_MAP_STRUCT(throng_layer_def, LayerDef) {
  THRONG_SAME(cap, refresh, half_life, predict, spread, eye_height);
}
THRONG_MAP_STRUCT(throng_stamp, Stamp) {
  THRONG_SAME(shape, falloff, strength, radius, inner_radius, half_angle, stretch);
  copy.inward(Items(c.levels, c.level_count, "levels"), cpp.levels);
}
THRONG_MAP_STRUCT(throng_motion, Motion) { THRONG_SAME(velocity, facing); }
THRONG_MAP_STRUCT(throng_source_options, SourceOptions) {
  THRONG_SAME(delay, duration, user_data);
  copy(c.velocity, cpp.motion.velocity);
  copy(c.facing, cpp.motion.facing);
}
THRONG_MAP_STRUCT(throng_blend_term, Blend::Term) {
  THRONG_SAME(weight, offset, layer, op);
  if (c.multiplies != 0) copy.inward(BlendOp::times, cpp.op);
}
THRONG_MAP_STRUCT(throng_reading, Reading) {
  THRONG_SAME(weight, layer);
  copy(c.ahead, cpp.read.ahead);
  copy.inward(Items(c.terms, c.term_count, "terms"), cpp.terms);
  copy.inward(Items(c.ignore, c.ignore_count, "ignore"), cpp.read.ignore);
}
struct OptionalBlend {
  const throng_reading* reading;
};
inline void assign(std::optional<Blend>& to, OptionalBlend from) {
  if (from.reading != nullptr) to = from_c<Reading>(from.reading).blend();
}
THRONG_MAP_STRUCT(throng_spot_options, SpotOptions) {
  THRONG_SAME(walk_distance, highest, distance_cost, spacing, target, min_range, max_range, sight,
              last_bonus, eye_height, radius, height, exposure_cost, cast_range);
  copy.inward(Items(c.watchers, c.watcher_count, "watchers"), cpp.watchers);
  copy.inward(OptionalBlend{c.danger}, cpp.danger);
  copy.inward(Maybe(c.has_last, c.last), cpp.last);
}
THRONG_MAP_STRUCT(throng_exposure_options, ExposureOptions) { THRONG_SAME(speed, predict); }
THRONG_MAP_STRUCT(throng_safe_path_options, SafePathOptions) {
  THRONG_SAME(caution, radius, height, uses_links);
}
THRONG_MAP_STRUCT(throng_sight_options, SightOptions) { THRONG_SAME(eye_height); }
THRONG_MAP_STRUCT(throng_sample_grid, SampleGrid) {
  THRONG_SAME(width, depth, origin, spacing, at_origin_height, no_floor);
}
THRONG_MAP_STRUCT(throng_openness_options, OpennessOptions) { THRONG_SAME(line_weight, speed); }
THRONG_MAP_STRUCT(throng_source_info, SourceInfo) {
  THRONG_SAME(layer, user_data, position);
  copy(c.velocity, cpp.motion.velocity);
  copy(c.facing, cpp.motion.facing);
}
THRONG_MAP_STRUCT(throng_contribution, Contribution) { THRONG_SAME(source, user_data, value); }
THRONG_MAP_STRUCT(throng_cell_value, CellValue) { THRONG_SAME(centre, value); }
THRONG_MAP_STRUCT(throng_spot, Spot) { THRONG_SAME(position, value, distance, exposure); }
THRONG_MAP_STRUCT(throng_openness, Openness) {
  THRONG_SAME(index, value, line_value, score, walled_off);
}

// The crowd

THRONG_MAP_STRUCT(throng_crowd_def, Hooked<CrowdDef>) {
  THRONG_SAME(placement_reach, path_budget, longest_step, cell_size);
  copy(c.threads, cpp.hooks.threads);
  copy(c.tasks, cpp.hooks.tasks);
  copy(c.allocator, cpp.hooks.allocator);
}
THRONG_MAP_STRUCT(throng_agent_def, AgentDef) {
  THRONG_SAME(radius, height, max_speed, acceleration, braking, mass, neighbour_range,
              shortcut_range, separation_weight, priority, collision_layers, collision_mask,
              turn_speed, filter, avoidance, user_data);
  THRONG_SAME(anticipate_turns, avoid_others, separate, take_shortcuts, improve_topology,
              take_turns, go_round, immovable, host_moved, holds_post, manual_links, turn_radius,
              reverse_speed);
}
THRONG_MAP_STRUCT(throng_agent_info, AgentInfo) {
  THRONG_SAME(id, user_data, order, polygon, position, velocity, facing, radius, state);
  THRONG_SAME(cause.agent, cause.door, cause.obstacle, cause.reason, cause.seconds);
}
THRONG_MAP_STRUCT(throng_event, Event) {
  THRONG_SAME(agent, order, user_data, link, position, type, other);
  THRONG_SAME(cause.agent, cause.door, cause.obstacle, cause.reason, cause.seconds);
}
THRONG_MAP_STRUCT(throng_step_stats, StepStats) {
  THRONG_SAME(awake, planning, searches, search_nodes);
}
THRONG_MAP_STRUCT(throng_phase_time, PhaseTime) { THRONG_SAME(milliseconds, name); }
THRONG_MAP_STRUCT(throng_link_crossing, LinkCrossing) {
  THRONG_SAME(link, user_data);
  copy(c.start_point, cpp.start);
  copy(c.end_point, cpp.end);
}
THRONG_MAP_STRUCT(throng_volume, Volume) { THRONG_SAME(base, height, radius, half_x, half_z, yaw); }
THRONG_MAP_STRUCT(throng_avoidance_def, AvoidanceDef) {
  THRONG_SAME(pattern, directions, rings, depth, grid_size, spread, bias, horizon, wanted_weight,
              current_weight, side_weight, impact_weight);
}

// Orders

THRONG_MAP_STRUCT(throng_agent_arrays, HostArrays) {
  THRONG_SAME(ids, positions, velocities, facings, states, orders, user_data);
}
THRONG_MAP_STRUCT(throng_move_options, MoveOptions) {
  THRONG_SAME(stop_distance, max_length, partial, queue, speed);
}
THRONG_MAP_STRUCT(throng_route_options, RouteOptions) {
  THRONG_SAME(pass_distance, stop_distance, max_length, partial, queue, speed);
}
THRONG_MAP_STRUCT(throng_patrol_options, PatrolOptions) {
  THRONG_SAME(to_and_fro, from_nearest, pause, pass_distance, queue, speed);
}

THRONG_MAP_STRUCT(throng_wander_options, WanderOptions) {
  THRONG_SAME(range, min_pause, max_pause, seed, queue, speed);
}

THRONG_MAP_STRUCT(throng_chase_options, ChaseOptions) {
  THRONG_SAME(reach, max_length, surround, arc, arc_direction, leash, end_on_arrival, partial,
              queue, speed, go_home);
  copy.inward(Maybe(c.has_post, c.post), cpp.post);
}
THRONG_MAP_STRUCT(throng_follow_options, FollowOptions) {
  THRONG_SAME(behind, right, queue, speed);
}
THRONG_MAP_STRUCT(throng_group_options, GroupOptions) {
  THRONG_SAME(keep_formation, match_pace, max_length, partial, queue, speed);
  THRONG_SAME(shape, files, spacing, facing, fixed_slots);
  copy.inward(Items(c.slots, c.slot_count, "slots"), cpp.slots);
}
THRONG_MAP_STRUCT(throng_velocity_options, VelocityOptions) { THRONG_SAME(queue); }
THRONG_MAP_STRUCT(throng_flee_options, FleeOptions) { THRONG_SAME(safe_distance, queue, speed); }
THRONG_MAP_STRUCT(throng_engage_options, EngageOptions) {
  THRONG_SAME(min_range, max_range, needs_sight, queue, speed, leash, go_home);
  copy.inward(Maybe(c.has_post, c.post), cpp.post);
}

// Queries

THRONG_MAP_STRUCT(throng_watch_options, WatchOptions) {
  THRONG_SAME(range, mask, view_angle, needs_sight, lose_range, memory);
}

THRONG_MAP_STRUCT(throng_slide_info, SlideInfo) {
  THRONG_SAME(blocked_by);
  copy(c.polygon, cpp.end.polygon);
  copy(c.position, cpp.end.position);
}

THRONG_MAP_STRUCT(throng_find_options, FindOptions) {
  THRONG_SAME(collision_mask, needs_sight, eye_height);
}
THRONG_MAP_STRUCT(throng_walker_options, WalkerOptions) { THRONG_SAME(radius, filter, height); }
THRONG_MAP_STRUCT(throng_way_def, WayDef) {
  copy(c.start_point, cpp.from);
  copy(c.end_point, cpp.to);
  copy(c.radius, cpp.walker.radius);
  copy(c.filter, cpp.walker.filter);
  copy(c.height, cpp.walker.height);
}
THRONG_MAP_STRUCT(throng_way_info, WayInfo) { THRONG_SAME(is_open, is_cut_off, distance); }
THRONG_MAP_STRUCT(throng_agent_inspection, AgentInspection) {
  THRONG_SAME(wanted_velocity, chosen_velocity);
}
THRONG_MAP_STRUCT(throng_neighbour, Neighbour) { THRONG_SAME(agent, gap); }
THRONG_MAP_STRUCT(throng_wall, Wall) {
  copy(c.start_point, cpp.start);
  copy(c.end_point, cpp.end);
}
THRONG_MAP_STRUCT(throng_velocity_sample, VelocitySample) {
  THRONG_SAME(velocity, time_to_impact, cost, wanted_cost, current_cost, side_cost, impact_cost);
}
THRONG_MAP_STRUCT(throng_steering_info, SteeringInfo) {
  THRONG_SAME(aim, wanted_velocity, chosen_velocity, status, partial, corridor_size);
  copy(c.end_polygon, cpp.end.polygon);
  copy(c.end_point, cpp.end.position);
}
THRONG_MAP_STRUCT(throng_steering_corner, SteeringCorner) { THRONG_SAME(polygon, position, link); }

// Debug drawing

THRONG_MAP_STRUCT(throng_debug_shape, DebugMeaning) {
  THRONG_SAME(kind, state, agent, polygon, door, obstacle, layer, source, user_data, area, flags,
              both_ways, open, value, share);
}
THRONG_MAP_STRUCT(throng_debug_draw_options, DebugDrawOptions) {
  THRONG_SAME(mesh, barriers, influence, bodies, paths, surroundings, avoidance, danger_plans,
              ahead);
  copy.inward(Maybe(c.has_region, std::pair(c.low, c.high)), cpp.region);
  copy.inward(
      Maybe(c.agents != nullptr || c.agent_count > 0, Items(c.agents, c.agent_count, "agents")),
      cpp.agents);
  copy.inward(
      Maybe(c.layers != nullptr || c.layer_count > 0, Items(c.layers, c.layer_count, "layers")),
      cpp.layers);
}

}  // namespace throng::c
