// Pathfinding and raycasts for the host's queries, which honour the crowd's doors and obstacles.
#pragma once

#include "crowd/space/space.hpp"
#include "nav/funnel.hpp"

namespace throng::sim {

Status check_walker(const Space& space, const WalkerOptions& options);

/// A crowd's floor as it is at this moment, for one size of walker. It changes nothing.
class Floor {
 public:
  /// The options have been checked.
  Floor(const Space& space, const WalkerOptions& options);

  const nav::Rules& rules() const { return rules_; }
  /// The place may lie under an obstacle.
  Result<nav::Place> place(const char* name, Vec3 point) const;
  Path find_path(nav::Place from, nav::Place goal) const;
  RayHit raycast(nav::Place from, Vec2 to) const;

 private:
  Path path_on(const nav::Mesh& mesh, nav::Place from, nav::Place goal) const;
  float share_that_fits(nav::Place from, Vec2 to, Vec2& normal) const;

  const Space& space_;
  const nav::Mesh& mesh_;
  nav::Rules rules_;
  nav::Rules ray_rules_;  ///< Rays meet the true shapes of obstacles, not their footprints.
  nav::Walker walker_;
};

}  // namespace throng::sim
