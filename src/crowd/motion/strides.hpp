// The kernels that carry out the agents' strides.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Moves those of the chunk's awake agents who cannot meet an edge, on a level polygon. Returns the
/// others who move, and leaves them as they were.
Chunk::Members stride_in_the_open(Motion& motion, const Chunk& chunk);

/// Gives those who walk or stand the velocity of the strides that they have made, and walkers their
/// stuck time and their facing. Returns those of whom that is not all: who do not walk, drive, are
/// moved by the host, or turn at a limited speed. The last are to turn to their velocity.
Chunk::Members end_strides(Motion& motion, const Chunk& chunk);

}  // namespace throng::sim
