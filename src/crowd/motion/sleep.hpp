// Who works in a step. An agent at rest sleeps, and costs nothing until a neighbour nudges it.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Overlap up to this share of the two radii wakes nobody.
inline constexpr float resting_slack = 2 * contact_slack;

/// Fills in the chunk's `awake`.
void list_awake(Motion& motion, Chunk& chunk);

/// Wakes another that the agent is about to push, or keeps it awake. It may be in any chunk.
void nudge(Motion& motion, const HotAgent& agent, std::uint32_t other_index);

/// Has an agent take part in this step, although `list_awake` has been called. It is serial.
void wake_now(Motion& motion, std::uint32_t index);

/// Has the step's nudges take effect.
void wake_nudged(Motion& motion, const Chunk& chunk);

}  // namespace throng::sim
