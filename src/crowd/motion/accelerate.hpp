// Giving way to whoever is in front, and changing velocity within the agent's limits.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Turns each awake agent's avoidance velocity into its particle, and lists its contacts.
void accelerate(Motion& motion, Chunk& chunk);

}  // namespace throng::sim
