// Who works in a step. An agent at rest sleeps, and costs nothing until a neighbour nudges it.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Has a new agent take its avoidance updates at other moments than the rest.
void stagger_updates(HotAgent& agent);

/// Whether the agent's next avoidance update falls in the coming step.
inline bool is_update_near(const HotAgent& agent, float dt) { return agent.update_in < 1.5F * dt; }

/// Fills in the chunk's `awake`, `updating` and `stuck`, and returns those who walk.
Chunk::Members list_awake(Motion& motion, Chunk& chunk);

/// Wakes another that the agent is about to push, or keeps it awake. It may be in any chunk.
void nudge(Motion& motion, const HotAgent& agent, std::uint32_t other_index);

/// Has an agent take part in this step, although `list_awake` has been called. It is serial.
void wake_now(Motion& motion, std::uint32_t index);

/// Has the step's nudges take effect.
void wake_nudged(Motion& motion, const Chunk& chunk);

}  // namespace throng::sim
