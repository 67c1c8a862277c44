// Moving in straight lines over the floor.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// The polygons entered on a walk, in order, without the first.
using Trail = SmallList<PolyIndex, 64>;

struct Ray {
  Place end;
  float fraction = 1;  ///< How much of the way was free.
  float cost = 0;      ///< Length times area cost, and congestion. Huge if the walker does not fit.
  const Edge* wall = nullptr;  ///< What stopped it, if it was a wall.

  bool reached() const { return fraction >= 1; }
};

/// Walks from `from` toward `to` until a wall. With a trail, it also stops when that is full.
Ray raycast(const Mesh& mesh, const Rules& rules, Place from, Vec2 to, Trail* trail = nullptr);

/// As `raycast`, but what is left of the move at a wall goes along the wall.
Place slide(const Mesh& mesh, const Rules& rules, Place from, Vec2 to, Trail* trail = nullptr);

/// Whether a short walk joins two places that lie close together, as round a corner but not through
/// a wall.
bool joined_nearby(const Mesh& mesh, const Rules& rules, Place a, Place b);

}  // namespace throng::nav
