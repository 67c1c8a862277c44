// Raycasts and slides along the floor, which walk from polygon to polygon through portals.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// The polygons entered on a walk, in order, without the first.
using Trail = SmallList<PolyIndex, 64>;

struct Ray {
  Place end;
  float fraction = 1;  ///< How much of the line was free, from 0 to 1.
  float cost = 0;      ///< Length times area cost, plus congestion costs. `huge` if too narrow.
  const Edge* wall = nullptr;  ///< What stopped it, if it was a wall.

  bool reached() const { return fraction >= 1; }
};

/// Walks from `from` toward `to` until a wall. With a trail, it also stops when that is full.
Ray raycast(const Mesh& mesh, const Rules& rules, Place from, Vec2 to, Trail* trail = nullptr);

/// As `raycast`, but obstacles stop it only once it has left those that it starts in.
Ray raycast_out_of_cover(const Mesh& mesh, const Rules& rules, Place from, Vec2 to);

/// As `raycast`, but what is left of the move at a wall goes along the wall.
Place slide(const Mesh& mesh, const Rules& rules, Place from, Vec2 to, Trail* trail = nullptr);

/// Whether a short walk joins two places that lie close together, as around a corner but not
/// through a wall.
bool joined_nearby(const Mesh& mesh, const Rules& rules, Place a, Place b);

}  // namespace throng::nav
