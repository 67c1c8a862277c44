// Whose turn it is for an avoidance update. Agents take turns, so that steps cost alike.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// An update falls in the step that begins at most this many steps before its time.
inline constexpr float update_lead = 1.5F;

/// Has a new agent take its avoidance updates at other moments than the rest.
void stagger_updates(HotAgent& agent);

/// Whether the agent's next avoidance update falls in the coming step.
inline bool is_update_near(const HotAgent& agent, float dt) {
  return agent.update_in < update_lead * dt;
}

/// Fills in the chunk's `updating` and `held_up` from its `awake`, and returns those who walk.
Chunk::Members schedule_updates(Motion& motion, Chunk& chunk);

}  // namespace throng::sim
