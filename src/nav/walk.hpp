// Raycasts and slides along the floor, which walk from polygon to polygon through portals.
#pragma once

#include <optional>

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

/// Where a slide ends, and how far inside its polygon that is.
struct Slid {
  Vec2 at;
  float depth = 0;
};

/// The same as `slide`, at a fraction of the cost, for a move that stays in its polygon or only
/// runs along one of that one's walls. Empty for any other.
inline std::optional<Slid> slide_within(const Mesh& mesh, PolyIndex poly, Vec2 to) {
  const std::span<const Edge> sides = mesh.sides(poly);
  const float depth = mesh.depth(poly, to);
  if (depth >= 0) return Slid{to, depth};
  const Edge* crossed = nullptr;
  for (const Edge& side : sides) {
    if (side.depth(to) >= 0) continue;
    if (crossed != nullptr || side.neighbour != none) return std::nullopt;
    crossed = &side;
  }
  if (crossed == nullptr) return std::nullopt;
  const Vec2 at = to - crossed->inward * depth;
  const bool is_beside =
      cross(crossed->inward, at - crossed->a) < 0 && cross(crossed->inward, crossed->b - at) < 0;
  return is_beside ? std::optional(Slid{at}) : std::nullopt;
}

}  // namespace throng::nav
