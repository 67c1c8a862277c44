#include "nav/bottlenecks.hpp"

#include <tuple>

#include "nav/flood.hpp"

namespace throng::nav {

namespace {

/// Where a line that crosses the bottleneck does so, from 0 to 1.
float crossing_share(const Bottleneck& bottleneck, Vec2 from, Vec2 to) {
  const float before = cross(bottleneck.b - bottleneck.a, from - bottleneck.a);
  const float after = cross(bottleneck.b - bottleneck.a, to - bottleneck.a);
  return before != after ? saturate(before / (before - after)) : 0;
}

}  // namespace

// A bottleneck runs from wall to wall, so every path through the same parts of portals crosses the
// same ones. The path by their middles stands for them all.
bool clip_to_bottlenecks(const Mesh& mesh, const Rules& rules, Place from, Edge& edge) {
  const float slack = 16 * mesh.tolerance();
  const auto splits_edge = [&](const Bottleneck& one) {
    const auto is_aside = [&](Vec2 end) {
      return std::fabs(cross(one.b - one.a, end - one.a)) > slack * one.width;
    };
    return one.width < rules.width && is_aside(edge.a) && is_aside(edge.b) &&
           Mesh::crosses(one, edge.a, edge.b);
  };
  for (float start = 0; start < 1;) {
    float end = 1;
    for (const Bottleneck& one : mesh.bottlenecks(from.poly)) {
      const float share = splits_edge(one) ? crossing_share(one, edge.a, edge.b) : 1;
      if (share > start) end = std::min(end, share);
    }
    const Vec2 a = start == 0 ? edge.a : mix(edge.a, edge.b, start);
    const Vec2 b = end == 1 ? edge.b : mix(edge.a, edge.b, end);
    if (!mesh.is_too_narrow(rules, from.poly, from.at, mix(a, b, 0.5F)) &&
        (a != b || edge.a == edge.b)) {
      edge.a = a;
      edge.b = b;
      return true;
    }
    start = end;
  }
  return false;
}

Vec2 short_of_bottlenecks(const Mesh& mesh, const Rules& rules, Place from, Vec2 to) {
  if (!mesh.is_too_narrow(rules, from.poly, from.at, to)) return to;
  float share = 1;
  for (const Bottleneck& one : mesh.bottlenecks(from.poly)) {
    if (one.width >= rules.width || !Mesh::crosses(one, from.at, to)) continue;
    share = std::min(share, crossing_share(one, from.at, to));
  }
  return mix(from.at, to, std::max(share - rules.width / 4 / distance(from.at, to), 0.0F));
}

bool touches(const Mesh& mesh, PolyIndex index, const Bottleneck& bottleneck, float slack) {
  const Box& box = mesh.detail(index).box;
  const auto [a, b, width] = bottleneck;
  if (std::max({box.low.x - std::max(a.x, b.x), std::min(a.x, b.x) - box.high.x,
                box.low.z - std::max(a.z, b.z), std::min(a.z, b.z) - box.high.z}) > slack) {
    return false;
  }
  float from = 0;
  float to = 1;
  for (const Edge& side : mesh.sides(index)) {
    const float at_a = side.depth(bottleneck.a) + slack;
    const float at_b = side.depth(bottleneck.b) + slack;
    if (at_a < 0 && at_b < 0) return false;
    if (at_a < 0) from = std::max(from, at_a / (at_a - at_b));
    if (at_b < 0) to = std::min(to, at_a / (at_a - at_b));
  }
  // A polygon that only shares an end point is not crossed there.
  return to - from > 0.01F;
}

void sort_bottlenecks(Array<Bottleneck>& bottlenecks) {
  std::ranges::sort(bottlenecks, {}, [](const Bottleneck& one) {
    return std::tuple(one.a.x, one.a.z, one.b.x, one.b.z);
  });
  bottlenecks.erase(std::unique(bottlenecks.begin(), bottlenecks.end()), bottlenecks.end());
}

// A bottleneck joins a wall's corner to the nearest point of another wall, where the circle with
// the two as its diameter holds no wall. Those are exactly the places where the floor is narrower
// than on either side.
void find_bottlenecks(const Mesh& mesh, Place start, Array<BottleneckUse>& uses) {
  const Vec2 corner = start.at;
  SmallList<const Edge*, 128> walls;
  const Flooded polys = flood_where(
      mesh, [](PolyIndex other) { return other != none; }, start.poly, corner,
      widest_bottleneck(mesh),
      [&](const Edge& wall, float) {
        if (!walls.full()) walls.push_back(&wall);
      });
  SmallList<Vec2, 8> ends;
  for (const Edge* wall : walls) {
    const Vec2 end = nearest_on_segment(corner, wall->a, wall->b);
    const Bottleneck bottleneck{corner, end, distance(corner, end)};
    const Vec2 middle = mix(corner, end, 0.5F);
    if (wall->depth(middle) <= 4 * mesh.tolerance() || ends.full() || ends.contains(end)) continue;
    const float clear = square(clear_share * bottleneck.width / 2);
    if (std::any_of(walls.begin(), walls.end(), [&](const Edge* other) {
          return segment_distance_squared(middle, other->a, other->b) < clear;
        })) {
      continue;
    }
    ends.push_back(end);
    for (const PolyIndex poly : polys) {
      if (touches(mesh, poly, bottleneck, 4 * mesh.tolerance())) uses.push_back({poly, bottleneck});
    }
  }
}

}  // namespace throng::nav
