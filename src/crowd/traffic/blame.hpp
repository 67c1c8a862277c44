// Finding who or what is to blame when an agent does not get to its goal.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Whether an agent can be asked to make room.
inline bool can_yield(const HotAgent& agent) {
  return agent.on_floor() && agent.has(flag::takes_turns) && agent.max_speed > 0 &&
         !agent.has(flag::immovable | flag::paused | flag::knocked);
}

/// A vehicle gives way to nobody on foot. On its way, it does back off for another vehicle.
inline bool can_yield_to(const HotAgent& agent, const HotAgent& asker) {
  const bool drives = agent.has(flag::vehicle) && agent.walks() && agent.has(flag::takes_turns);
  return can_yield(agent) ||
         (drives && asker.has(flag::vehicle) && !agent.has(flag::set_immovable));
}

struct Hindrance {
  Cause cause;
  bool can_move = false;  ///< It is others who can, so it may pass.
};

/// What is in the way of an agent that does not get on.
Hindrance find_hindrance(const Traffic& traffic, const HotAgent& agent);

/// The obstacle or the standing immovable agent that would leave the agent no room at a point.
/// Its reason is `none` if there is room.
Cause find_occupant(const Traffic& traffic, const HotAgent& agent, Vec3 point);

/// The nearest of the blockers around a point at which they stopped the agent's path.
Cause blame_blocker(const Traffic& traffic, const HotAgent& agent, nav::Place place);

/// Why no path leads on from `end` to the agent's goal.
Cause explain_short_path(Traffic& traffic, const HotAgent& agent, nav::Place end);

}  // namespace throng::sim
