// The way that an agent would go if it were alone.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Braking by more than this times its acceleration looks abrupt.
inline constexpr float planned_share = 1.4F;
/// The deceleration that an agent plans with. It keeps its hardest for surprises.
inline float planned_braking(const Body& body) {
  return std::min(body.braking, planned_share * body.acceleration);
}

/// Sets `wanted`, `wanted_speed` and `to_corner` from the cached corner.
void head_for_corner(Body& body, float dt);

}  // namespace throng::sim
