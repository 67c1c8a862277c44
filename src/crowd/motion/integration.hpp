// The SIMD kernel that changes velocities within their limits.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

struct IntegrationBatch {
  using Column = std::array<float, Chunk::size>;

  Column x;  ///< The velocity, before and after.
  Column z;
  Column target_x;
  Column target_z;
  Column acceleration;
  Column braking;
};

/// The part of a change that acts against the motion is limited by `braking`, and the rest by the
/// acceleration. An agent stops before it turns back, or it would tremble between two who press on
/// it.
void integrate_velocities(IntegrationBatch& batch, std::uint32_t count, float dt);

}  // namespace throng::sim
