// The kernel that aims walkers at their corners (Reynolds's seek and arrival, 1999).
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// An agent stays this many seconds behind a goal that moves, or it would keep catching up and
/// stop.
inline constexpr float trailing_time = 0.3F;

/// Gives each walker that is on a path the intent that leads past its corner or its via point.
/// Returns the walkers with one of `wanted_flags`, and those who are on no path.
Chunk::Members seek_corners(std::span<HotAgent> agents, const Chunk::Members& walkers, float dt,
                            std::uint32_t wanted_flags);

}  // namespace throng::sim
