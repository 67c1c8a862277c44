// The fields of `AgentDef`: where the crowd keeps each, and which values it accepts.
//
// In the core, a new field needs a line in `each_def_field` and a member of `ColdSettings`. That
// list serves `add`, `set_def`, `def`, the checks and snapshots.
#pragma once

#include <cstdint>

#include "crowd/store/flags.hpp"
#include "throng/agent.hpp"

namespace throng::sim {

/// The fields that the hot data does not hold as they were given.
struct ColdSettings {
  std::uint64_t user_data = 0;
  float max_speed = 0;
  float braking = 0;
  float neighbour_range = 0;
  float shortcut_range = 0;
  float separation_weight = 0;
  float turn_radius = 0;
  float reverse_speed = 0;
  std::uint16_t avoidance = 0;
  std::uint8_t improves_topology = 0;
  std::uint8_t manual_links = 0;

  /// The widest gap at which the agent avoids others.
  float neighbour_range_for(float radius) const {
    constexpr float default_radii = 10;
    return neighbour_range > 0 ? neighbour_range : default_radii * radius;
  }
  float shortcut_range_for(float radius) const {
    constexpr float default_radii = 1000;
    return shortcut_range > 0 ? shortcut_range : default_radii * radius;
  }
};

/// The values that a field accepts.
enum class Accepts { any, positive, not_negative, zero_or_positive, priority, filter, avoidance };

/// The home of a switch: a bit of `HotAgent::flags`.
struct FlagBit {
  std::uint32_t bit;
};

/// Calls `visit(name, field of def, accepts, home)` for each field. The home is a member of `Hot`,
/// a member of `ColdSettings` or a `FlagBit`. Snapshots store the fields in this order, so a new
/// one goes last.
template <class Hot, class Def, class Visit>
void each_def_field(Def& def, Visit visit) {
  using enum Accepts;
  using Cold = ColdSettings;
  visit("radius", def.radius, positive, &Hot::radius);
  visit("height", def.height, positive, &Hot::height);
  visit("max_speed", def.max_speed, not_negative, &Cold::max_speed);
  visit("acceleration", def.acceleration, positive, &Hot::acceleration);
  visit("braking", def.braking, zero_or_positive, &Cold::braking);
  visit("mass", def.mass, positive, &Hot::mass);
  visit("neighbour_range", def.neighbour_range, not_negative, &Cold::neighbour_range);
  visit("shortcut_range", def.shortcut_range, not_negative, &Cold::shortcut_range);
  visit("separation_weight", def.separation_weight, not_negative, &Cold::separation_weight);
  visit("priority", def.priority, priority, &Hot::priority);
  visit("collision_layers", def.collision_layers, any, &Hot::layers);
  visit("collision_mask", def.collision_mask, any, &Hot::mask);
  visit("turn_speed", def.turn_speed, not_negative, &Hot::turn_speed);
  visit("filter", def.filter.index, filter, &Hot::filter);
  visit("avoidance", def.avoidance.index, avoidance, &Cold::avoidance);
  visit("user_data", def.user_data, any, &Cold::user_data);
  visit("anticipate_turns", def.anticipate_turns, any, FlagBit{flag::anticipates});
  visit("avoid_others", def.avoid_others, any, FlagBit{flag::avoids});
  visit("separate", def.separate, any, FlagBit{flag::separates});
  visit("take_shortcuts", def.take_shortcuts, any, FlagBit{flag::takes_shortcuts});
  visit("improve_topology", def.improve_topology, any, &Cold::improves_topology);
  visit("take_turns", def.take_turns, any, FlagBit{flag::takes_turns});
  visit("go_round", def.go_round, any, FlagBit{flag::goes_around});
  visit("immovable", def.immovable, any, FlagBit{flag::set_immovable});
  visit("host_moved", def.host_moved, any, FlagBit{flag::kinematic});
  visit("holds_post", def.holds_post, any, FlagBit{flag::holds_post});
  visit("manual_links", def.manual_links, any, &Cold::manual_links);
  visit("turn_radius", def.turn_radius, zero_or_positive, &Cold::turn_radius);
  visit("reverse_speed", def.reverse_speed, not_negative, &Cold::reverse_speed);
}

/// The counts are those of the crowd's filters and avoidance presets.
Status check_def(const AgentDef& def, std::uint32_t filter_count, std::uint32_t avoidance_count);

}  // namespace throng::sim
