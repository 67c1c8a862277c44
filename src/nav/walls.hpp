// The walls around a place.
#pragma once

#include <array>

#include "nav/mesh.hpp"

namespace throng::nav {

struct Segment {
  Vec2 a;  ///< The floor lies to the right of the line from `a` to `b`.
  Vec2 b;
};

/// The nearest walls, nearest first.
struct Walls {
  static constexpr std::uint32_t capacity = 6;

  std::uint32_t count = 0;
  std::array<Segment, capacity> segments;

  std::span<const Segment> all() const { return {segments.data(), count}; }

  bool stand_between(Vec2 p, Vec2 q) const {
    bool crossed = false;
    for (const Segment& wall : all()) crossed |= segments_cross(p, q, wall.a, wall.b);
    return crossed;
  }
};

/// Fills `walls` with those within `range`, and returns how far the nearest is, or `range`.
float find_walls(const Mesh& mesh, const Rules& rules, Place centre, float range, Walls& walls);

}  // namespace throng::nav
