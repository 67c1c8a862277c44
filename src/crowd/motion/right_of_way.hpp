// What the host's priority and mass say about who gives way to whom.
#pragma once

#include "crowd/store/agent.hpp"

namespace throng::sim {

/// Whether the agent keeps its line, and the other gives way. Kernels ask the same of `Precedence`.
inline bool keeps_line(const HotAgent& agent, const HotAgent& other) {
  if (!other.makes_way()) return false;
  if (agent.priority != other.priority) return agent.priority > other.priority;
  return agent.bulk() >= square(giant_ratio) * other.bulk();
}

/// The direction from an agent to the point a few strides further along its path.
inline Vec2 course_of(const HotAgent& agent) {
  constexpr float look_ahead = 7.5F;  // Radii.
  const float beyond = look_ahead * agent.radius - agent.intent.distance;
  if (agent.corner.margin == 0 || beyond <= 0) return agent.intent.heading;
  return unit_or(agent.corner.at - agent.place.at + agent.corner.onward * beyond,
                 agent.intent.heading);
}

/// Whether two walk the same way, so that one can simply follow the other.
inline bool are_fellows(const HotAgent& agent, const HotAgent& other) {
  return agent.walks() && other.walks() && dot(course_of(agent), course_of(other)) > 0;
}

}  // namespace throng::sim
