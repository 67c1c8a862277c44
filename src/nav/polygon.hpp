// Polygons, their edges and bottlenecks, and the rules by which a walker may enter them.
//
// An edge is either a wall or a portal to exactly one neighbour: where a side is joined for only
// part of its length, it is split. Within this folder, lengths are in world units unless stated.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/math.hpp"
#include "base/memory.hpp"
#include "nav/box_tree.hpp"
#include "throng/navmesh.hpp"

namespace throng::nav {

/// The number of a page, then a place in it. Even pages belong to tiles. Odd ones hold the pieces
/// into which obstacles cut polygons. An index may be used again once its polygon has gone.
using PolyIndex = std::uint32_t;

inline constexpr std::uint32_t page_capacity = 1024;

constexpr bool is_piece(PolyIndex index) { return index / page_capacity % 2 != 0; }

/// A side of a polygon, or a jump between a polygon and an off-mesh link (then `a` equals `b`).
/// Seen by someone who leaves the polygon through it, `a` is on the left and `b` on the right.
struct Edge {
  static constexpr std::uint32_t out = 1;  ///< It can be crossed to the neighbour.
  static constexpr std::uint32_t in = 2;   ///< It can be crossed from the neighbour.

  static Edge side(Vec2 a, Vec2 b, Vec2 inward, PolyIndex neighbour) {
    return {a, b, inward, neighbour, neighbour == none ? 0 : out | in};
  }

  Vec2 a;
  Vec2 b;
  Vec2 inward;  ///< The unit normal into the polygon. Zero in a jump.
  PolyIndex neighbour = none;
  std::uint32_t ways = 0;  ///< `out`, `in` or both. 0 in a wall.

  /// The signed distance from the edge's line, positive on the polygon's side.
  float depth(Vec2 p) const { return dot(p - a, inward); }

  /// From a side, without a division or a branch.
  float squared_distance(Vec2 p) const {
    const float before = cross(inward, p - a);
    const float after = cross(inward, b - p);
    const float beyond = std::max(before, after);
    return square(depth(p)) + square((beyond + std::fabs(beyond)) / 2);
  }

  friend bool operator==(const Edge&, const Edge&) = default;
};

/// Recast's polygons have at most this many sides, unless one is split at a tile's border.
inline constexpr std::uint32_t usual_sides = 6;

/// A bit for each of the first `usual_sides` edges that passes a test without branches. Which do,
/// and how many there are, is as good as random. So it always takes the same number of steps.
template <class Test>
std::uint32_t edge_bits(std::span<const Edge> edges, Test test) {
  const Edge* last = &edges.back();
  std::uint32_t passed = 0;
  const Edge* edge = edges.data();
  for (std::uint32_t k = 0; k < usual_sides; ++k, edge = std::min(edge + 1, last))
    passed |= static_cast<std::uint32_t>(test(*edge)) << k;
  return passed & ((1U << std::min(count_of(edges), usual_sides)) - 1);
}

/// Calls `visit(edge)`, in order, for each that passes such a test.
template <class Test, class Visit>
void each_edge_where(std::span<const Edge> edges, Test test, Visit visit) {
  for (std::size_t first = 0; first < edges.size(); first += usual_sides) {
    const std::span<const Edge> rest = edges.subspan(first);
    for (std::uint32_t passed = edge_bits(rest, test); passed != 0; passed &= passed - 1)
      visit(rest[static_cast<std::size_t>(std::countr_zero(passed))]);
  }
}

enum class Shape : std::uint8_t { unused, level, uneven, link };

/// Why a polygon is shut in one crowd's mesh, one bit each.
namespace shut_by {
inline constexpr std::uint32_t door = 1;
inline constexpr std::uint32_t obstacle = 2;
inline constexpr std::uint32_t pieces = 4;  ///< It has been cut, and its pieces stand in for it.
inline constexpr std::uint32_t anything = door | obstacle | pieces;
}  // namespace shut_by

/// The hot data of a polygon, which walking and searching read. A link is a polygon with no sides.
struct Poly {
  bool is_shut(std::uint32_t reasons) const { return (shut & reasons) != 0; }
  void set_shut(std::uint32_t reasons, bool on) {
    shut = (on ? shut | reasons : shut & ~reasons) & shut_by::anything;
  }

  const Edge* edges = nullptr;  ///< Its sides, then its jumps.
  std::uint32_t edge_count : 28 = 0;
  std::uint32_t shut : 4 = 0;
  std::uint16_t side_count = 0;
  Shape shape = Shape::unused;
  std::uint8_t area = 0;
  std::uint32_t flags = 0;  ///< 0 in an unused polygon, so that no filter admits it.
  float y = 0;              ///< The height of a level polygon.
  float narrowest = huge;   ///< The width of the narrowest bottleneck that touches it.
  float headroom = huge;    ///< No taller walker enters it.
};

inline void prefetch_edges(const Poly& poly) {
  if (poly.edge_count == 0) return;
  prefetch(poly.edges);
  prefetch(poly.edges + poly.edge_count / 2);
  prefetch(&poly.edges[poly.edge_count - 1].ways);
}

/// The cold data of a polygon. A piece has that of its source, but for the box.
struct PolyDetail {
  PolygonRef ref = 0;
  Box box;
  PolyIndex source = none;  ///< Itself, or for a piece the tile's polygon that it was cut from.
  std::uint32_t tile = none;
  std::uint32_t number = 0;     ///< Among the tile's outlines, then its links.
  std::uint32_t region = none;  ///< Which connected piece of its tile it belongs to.
  std::uint32_t born = 0;       ///< The shared mesh's revision when it was added.
};

/// A line from wall to wall where the floor is narrower than on either side.
struct Bottleneck {
  Vec2 a;
  Vec2 b;
  float width = 0;

  friend bool operator==(const Bottleneck&, const Bottleneck&) = default;
};

/// An extra cost of passing between two polygons, in either direction.
struct CongestionCost {
  std::uint64_t key = 0;
  float cost = 0;  ///< As a length at an area cost of 1.
  float seconds_left = 0;

  static std::uint64_t key_of(PolyIndex a, PolyIndex b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  }
  PolyIndex one() const { return static_cast<PolyIndex>(key >> 32); }
  PolyIndex other() const { return static_cast<PolyIndex>(key); }
};

/// A point on the floor.
struct Place {
  Vec2 at;
  PolyIndex poly = none;

  explicit operator bool() const { return poly != none; }
  friend bool operator==(const Place&, const Place&) = default;
};

/// Which polygons a walker may enter, and at what cost.
struct Rules {
  const Filter* filter = nullptr;
  float height = 0;
  /// The walker does not fit through narrower bottlenecks. 0 for the size that the mesh is baked
  /// for.
  float width = 0;
  std::span<const CongestionCost> congestion;  ///< Sorted by key.
  float most_cost = huge;                      ///< Areas that cost more are shut.
  std::uint32_t heeds = shut_by::anything;

  /// The same, but for a walker that passes doors or obstacles.
  Rules ignoring(std::uint32_t reasons) const {
    Rules rules = *this;
    rules.heeds &= ~reasons;
    return rules;
  }
  bool admits(const Poly& poly) const {
    return (poly.flags & filter->include) != 0 && (poly.flags & filter->exclude) == 0 &&
           !poly.is_shut(heeds) && poly.headroom >= height && cost(poly) <= most_cost;
  }
  float cost(const Poly& poly) const { return filter->area_costs[poly.area]; }
  float congestion_cost(PolyIndex from, PolyIndex to) const {
    if (congestion.empty()) return 0;
    const std::uint64_t key = CongestionCost::key_of(from, to);
    const auto found =
        std::partition_point(congestion.begin(), congestion.end(),
                             [key](const CongestionCost& entry) { return entry.key < key; });
    return found != congestion.end() && found->key == key ? found->cost : 0;
  }
};

}  // namespace throng::nav
