// Pathfinding and raycasts for the host's queries, which honour the crowd's doors and obstacles.
#pragma once

#include "crowd/space/space.hpp"
#include "nav/funnel.hpp"

namespace throng::sim {

/// A crowd's floor as it is at this moment, even if the crowd has yet to step and follow a change.
/// It changes nothing.
class Floor {
 public:
  /// The options have been checked.
  Floor(const Space& space, const WalkerOptions& options);
  Floor(const Floor&) = delete;
  Floor& operator=(const Floor&) = delete;

  Result<nav::Place> place(const char* name, Vec3 point) const;
  Path find_path(nav::Place from, nav::Place goal) const;
  RayHit raycast(nav::Place from, Vec2 to) const;
  bool sees(nav::Place from, const HotAgent& agent) const;

 private:
  Vec3 point(nav::Place place) const { return lift(place.at, mesh_.height(place)); }
  void append(Path& path, nav::Corridor corridor, nav::Place from, Vec2 end) const;
  float share_that_fits(nav::Place from, Vec2 to, Vec2& normal) const;

  const Space& space_;
  const nav::Mesh& mesh_;
  Array<std::uint16_t> shut_;
  nav::Rules rules_;
  nav::Walker walker_;
};

}  // namespace throng::sim
