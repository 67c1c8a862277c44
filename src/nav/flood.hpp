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
  // A filter on the low bits of their indices spares most searches of the list.
  std::uint64_t maybe_found = std::uint64_t{1} << start % 64;
  const auto is_near = [&](const Edge& side) {
    return side.squared_distance(centre) <= square(radius);
  };
  for (std::uint32_t next = 0; next < found.size(); ++next) {
    each_edge_where(mesh.sides(found[next]), is_near, [&](const Edge& side) {
      const std::uint64_t bit = std::uint64_t{1} << side.neighbour % 64;
      if (!admits(side.neighbour)) {
        wall(side, side.squared_distance(centre));
      } else if (!found.full() && ((maybe_found & bit) == 0 || !found.contains(side.neighbour))) {
        maybe_found |= bit;
        found.push_back(side.neighbour);
        mesh.prefetch_sides(side.neighbour);
      }
    });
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
