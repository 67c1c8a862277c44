#include "nav/bottlenecks.hpp"

#include "nav/flood.hpp"

namespace throng::nav {

namespace {

// Only this fraction of the radius of a bottleneck's circle must be free of walls, since baked
// walls are never quite straight.
constexpr float clear_share = 0.97F;

bool touches(const Mesh& mesh, PolyIndex index, const Bottleneck& bottleneck) {
  float from = 0;
  float to = 1;
  for (const Edge& side : mesh.sides(index)) {
    const float at_a = side.depth(bottleneck.a) + 4 * mesh.tolerance();
    const float at_b = side.depth(bottleneck.b) + 4 * mesh.tolerance();
    if (at_a < 0 && at_b < 0) return false;
    if (at_a < 0) from = std::max(from, at_a / (at_a - at_b));
    if (at_b < 0) to = std::min(to, at_a / (at_a - at_b));
  }
  // A polygon that only shares an end point is not crossed there.
  return to - from > 0.01F;
}

}  // namespace

// A bottleneck joins a wall's corner to the nearest point of another wall, where the circle with
// the two as its diameter holds no wall. Those are exactly the places where the floor is narrower
// than on either side.
void find_bottlenecks(const Mesh& mesh, PolyIndex index, Array<Tile::BottleneckUse>& uses) {
  for (const Edge& own : mesh.sides(index)) {
    if (own.neighbour != none) continue;
    const Vec2 corner = own.a;
    SmallList<const Edge*, 128> walls;
    const Flooded polys = flood_where(
        mesh, [](PolyIndex other) { return other != none; }, index, corner, widest_bottleneck(mesh),
        [&](const Edge& wall, float) {
          if (!walls.full()) walls.push_back(&wall);
        });
    SmallList<Vec2, 8> ends;
    for (const Edge* wall : walls) {
      const Vec2 end = nearest_on_segment(corner, wall->a, wall->b);
      const Bottleneck bottleneck{corner, end, distance(corner, end)};
      const Vec2 middle = mix(corner, end, 0.5F);
      if (wall->depth(middle) <= 4 * mesh.tolerance() || ends.full() || ends.contains(end))
        continue;
      const float clear = square(clear_share * bottleneck.width / 2);
      if (std::any_of(walls.begin(), walls.end(), [&](const Edge* other) {
            return segment_distance_squared(middle, other->a, other->b) < clear;
          })) {
        continue;
      }
      ends.push_back(end);
      for (const PolyIndex poly : polys) {
        if (touches(mesh, poly, bottleneck)) uses.push_back({poly, bottleneck});
      }
    }
  }
}

}  // namespace throng::nav
