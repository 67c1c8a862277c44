// The kernels that pick out, in each step, the few agents whose corner needs a closer look.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Within this many radii an agent is at its goal.
inline constexpr float arrival_radius = 0.05F;

/// Those walkers whose cached corner may no longer be the next one.
Chunk::Members list_stale_corners(std::span<const HotAgent> agents, const Chunk::Members& walkers);

/// Those who may have got to their corner, have just gone to sleep, or have a deferred flag.
Chunk::Members list_arriving(std::span<const HotAgent> agents, const Chunk::Members& awake);

}  // namespace throng::sim
