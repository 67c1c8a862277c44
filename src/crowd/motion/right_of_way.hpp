// Which of two agents keeps its line.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Whether the agent goes first by priority, by size, or by its turn at a passage.
inline bool outranks(const HotAgent& agent, const HotAgent& other) {
  if (other.has(flag::immovable) || !other.has(flag::avoids)) return false;
  if (agent.has(flag::has_turn) && other.has(flag::waits)) return true;
  return agent.priority != other.priority ? agent.priority > other.priority
                                          : agent.radius >= giant_ratio * other.radius;
}

/// Whether it goes first by its bulk, among equals in priority.
inline bool outweighs(const HotAgent& agent, const HotAgent& other) {
  return agent.priority == other.priority && agent.bulk() >= square(giant_ratio) * other.bulk() &&
         !other.has(flag::immovable);
}

/// Whether two are about to file into a passage. If they pressed on each other as equals, they
/// would wedge in its mouth. So the one that `is_further_along` has all of the right of way.
inline bool file_in(const HotAgent& agent, const HotAgent& other) {
  return (agent.flags & other.flags & flag::has_turn) != 0;
}

inline bool is_further_along(const Motion& motion, const HotAgent& agent, const HotAgent& other) {
  return dot(other.place.at - agent.place.at,
             motion.direction_of(agent) + motion.direction_of(other)) <= 0;
}

}  // namespace throng::sim
