// The vector kernel that changes velocities within their limits.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

struct Strides {
  using Lane = std::array<float, Chunk::size>;

  Lane x;  ///< The velocity, before and after.
  Lane z;
  Lane target_x;
  Lane target_z;
  Lane acceleration;
  Lane braking;
};

/// The part of a change that acts against the motion is limited by `braking`, and the rest by the
/// acceleration. A body stops before it turns back, or it would tremble between two who press on
/// it.
void change_velocities(Strides& strides, std::uint32_t count, float dt);

}  // namespace throng::sim
