// Where a path best crosses a portal.
#pragma once

#include "base/math.hpp"

namespace throng::nav {

/// The point of a portal that makes the path from `from` to `to` through it shortest.
inline Vec2 shortest_crossing(Vec2 a, Vec2 b, Vec2 from, Vec2 to) {
  const Vec2 along = b - a;
  const float before = std::fabs(cross(along, from - a));
  const float after = std::fabs(cross(along, to - a));
  const float weighted = dot(from - a, along) * after + dot(to - a, along) * before;
  return a +
         along * saturate(weighted / std::max((before + after) * length_squared(along), 1e-30F));
}

/// The one that makes it cheapest, when the ground costs `ratio` times as much beyond the portal as
/// before it. The path bends there as light does (Snell's law). It is found by bisection.
inline Vec2 cheapest_crossing(Vec2 a, Vec2 b, Vec2 from, Vec2 to, float ratio) {
  constexpr int halvings = 10;
  Vec2 low = nearest_on_segment(from, a, b);
  Vec2 high = nearest_on_segment(to, a, b);
  const Vec2 onward = high - low;
  for (int halving = 0; halving < halvings; ++halving) {
    const Vec2 middle = mix(low, high, 0.5F);
    const float slope = dot(unit_or(middle - from, {}) + unit_or(middle - to, {}) * ratio, onward);
    (slope > 0 ? high : low) = middle;
  }
  return mix(low, high, 0.5F);
}

}  // namespace throng::nav
