// A breadth-first flood fill of the polygons that can be walked to without leaving a small disc.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// A flood ends at this many polygons, and has then covered those fewest portals away.
using Flooded = SmallList<PolyIndex, 48>;

/// Calls `wall(edge, squared distance)` for each wall of the flooded polygons that reaches into the
/// disc.
template <class Admits, class OnWall>
Flooded flood_where(const Mesh& mesh, Admits admits, PolyIndex start, Vec2 centre, float radius,
                    OnWall wall) {
  Flooded found;
  found.push_back(start);
  for (std::uint32_t next = 0; next < found.size(); ++next) {
    for (const Edge& side : mesh.sides(found[next])) {
      if (std::fabs(side.depth(centre)) > radius) continue;
      const float squared = segment_distance_squared(centre, side.a, side.b);
      if (squared > radius * radius) continue;
      if (!admits(side.neighbour)) {
        wall(side, squared);
      } else if (!found.full() && !found.contains(side.neighbour)) {
        found.push_back(side.neighbour);
      }
    }
  }
  return found;
}

template <class OnWall>
Flooded flood(const Mesh& mesh, const Rules& rules, PolyIndex start, Vec2 centre, float radius,
              OnWall wall) {
  const auto admits = [&](PolyIndex index) { return mesh.admits(rules, index); };
  return flood_where(mesh, admits, start, centre, radius, wall);
}

}  // namespace throng::nav
