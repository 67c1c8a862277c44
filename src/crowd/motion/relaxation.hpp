// The kernels of the contact solver, which is position based (Müller and others, 2007).
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// One Jacobi pass over the chunk's `pressed`, from `particles` to `next_particles`. An agent that
/// is clear of the others, or has only one and is done with it, drops out. Returns those whom it
/// may have pushed into a wall or an obstacle.
Chunk::Members relax(Motion& motion, Chunk& chunk);

}  // namespace throng::sim
