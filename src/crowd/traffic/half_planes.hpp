// The velocity nearest a wish that lies in a disc and in some half-planes. This is the incremental
// linear program of ORCA (van den Berg, Guy, Lin and Manocha, 2011), with the half-planes in order
// of importance.
#pragma once

#include <span>

#include "base/math.hpp"

namespace throng::sim {

/// The velocities `v` for which `dot(v, normal) >= least`.
struct HalfPlane {
  Vec2 normal;  ///< A unit vector.
  float least = 0;

  bool holds(Vec2 velocity) const { return dot(velocity, normal) >= least; }
};

/// A half-plane that cannot be met together with the earlier ones is met as nearly as they allow,
/// and its `least` is lowered to that.
Vec2 nearest_allowed(std::span<HalfPlane> planes, float max_speed, Vec2 wish);

}  // namespace throng::sim
