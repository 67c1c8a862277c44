// How a member of a formation keeps to its lane. A march that is given here has a track.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Whether the agent is a member whose goal is only a point on the way.
inline bool is_on_the_way(const Orders& orders, const HotAgent& agent) {
  return agent.has(flag::marches) && orders.marchers[agent.handle].is_on_the_way != 0;
}

/// Sets a member at ease, at the station that is nearest to it.
void find_station(Orders& orders, const March& march, const HotAgent& agent);

/// Gives a member that has no corridor a goal, and asks for the path there.
void ask_for_lane(Orders& orders, const March& march, HotAgent& agent);

/// A member's look at its lane: it moves its goal on, and decides how to get there.
void look_at_lane(Orders& orders, March& march, HotAgent& agent);

/// The intent of a member that is `in_step`.
Intent keep_step(const Orders& orders, const HotAgent& agent, const Marcher& own);

}  // namespace throng::sim
