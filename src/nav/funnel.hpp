// String pulling: the corners of the shortest path through a corridor of polygons. This is the
// funnel algorithm (Lee and Preparata, 1984), in the form that starts again at each corner, as in
// Mononen's "Simple Stupid Funnel Algorithm".
#pragma once

#include <span>

#include "base/assert.hpp"
#include "nav/mesh.hpp"

namespace throng::nav {

/// Polygons from the goal's back to the walker's, so that those left behind drop off the end.
using Corridor = std::span<const PolyIndex>;

enum class CornerKind : std::uint8_t {
  turn,
  link,    ///< An off-mesh link starts here.
  end,     ///< The end of the corridor.
  broken,  ///< Two polygons of the corridor are no longer joined.
};

struct Corner {
  Vec2 at;
  CornerKind kind = CornerKind::end;
  /// Where in the corridor the path goes on from here. For a link, that is the link itself.
  std::uint32_t index = 0;
  /// For a turn, the width of the portal: positive if the corner is on the walker's right.
  float room = 0;
};

/// The directions from a point that lie strictly between two.
struct Wedge {
  static Wedge closed() { return {}; }
  bool holds(Vec2 direction) const {
    return cross(left, direction) > 0 && cross(direction, right) > 0;
  }

  Vec2 left;
  Vec2 right;
};

/// The edge through which a walker leaves `from` for `to`, or null.
const Edge* find_portal(const Mesh& mesh, PolyIndex from, PolyIndex to);

/// The jump from one to the other, or null. A link may have both its ends on one polygon: then it
/// is the one that lies further from `away_from`.
const Edge* find_jump(const Mesh& mesh, PolyIndex from, PolyIndex to, Vec2 away_from);

/// The first corner on the path from `from`, in the corridor's last polygon, to `end`. The path is
/// the shortest, but it bends where the filter's cost changes if that pays.
Corner next_corner(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from, Vec2 end);
/// The same, with directions from that corner in which the corridor has a straight way to it.
Corner next_corner(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from, Vec2 end,
                   Wedge& seen_from);

/// Calls `visit(from, corner)` for every straight segment, links included, until it returns false.
template <class Visit>
void each_stretch(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from, Vec2 end,
                  Visit visit) {
  THRONG_ASSERT(!corridor.empty());
  while (true) {
    Corner corner{from, CornerKind::broken};
    if (mesh.poly(corridor.back()).shape != Shape::link) {
      corner = next_corner(mesh, filter, corridor, from, end);
    } else if (const std::uint32_t index = count_of(corridor) - 2; corridor.size() > 1) {
      const Edge* exit = find_jump(mesh, corridor.back(), corridor[index], from);
      if (exit != nullptr) corner = {exit->a, CornerKind::turn, index};
    }
    if (corner.kind == CornerKind::broken) return;
    if (!visit(from, corner) || corner.kind == CornerKind::end) return;
    from = corner.at;
    corridor = corridor.first(corner.index + 1);
  }
}

/// The length of that path, seen from above.
float corridor_length(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from,
                      Vec2 end);

/// Sets a path's length from its corners.
void measure(Path& path);

/// The path as the host sees it, in world coordinates.
Path describe_path(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec3 from, Vec2 end);

}  // namespace throng::nav
