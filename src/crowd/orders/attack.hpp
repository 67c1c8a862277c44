// What `chase` and `engage` share: a band of distance in which the target is within reach, and a
// leash. Each has `band(agent, target)` and `is_clear(orders, agent, target)`.
#pragma once

#include "base/check.hpp"
#include "crowd/orders/leash.hpp"
#include "crowd/orders/pursuit.hpp"

namespace throng::sim {

/// Distances between the centres of an agent and its target, seen from above.
struct Band {
  float nearest = 0;
  float innermost = 0;  ///< No slot lies nearer than this.
  float hold = 0;  ///< It closes in to here, so that a small step does not take it out of reach.
  float farthest = 0;
};

struct Attack : Pursuit {
  Leash leash;
  bool told_in_reach = false;  ///< The host's last event of reach was `entered_reach`.
};

/// The distance between the centres of two that touch, within what an order may hold.
inline float touching_distance(const HotAgent& agent, const HotAgent& other) {
  return tame(agent.radius + other.radius);
}

/// Agents slow as they come to touch, and leave a sliver between them. No reach is less than this.
inline float least_reach(const HotAgent& agent, const HotAgent& other) {
  return 1.04F * touching_distance(agent, other);
}

}  // namespace throng::sim
