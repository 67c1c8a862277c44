// The navmesh, in flat arrays.
//
// All polygons lie in one array and all edges in another. An edge is either a wall or a portal to
// exactly one neighbour: where a tile's border is joined for only part of its length, the edge is
// split. Coordinates are relative to `origin()`, so a level far from zero keeps its precision.
// Within this folder, lengths are in world units unless stated.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "base/assert.hpp"
#include "base/bounded.hpp"
#include "base/math.hpp"
#include "base/memory.hpp"
#include "nav/box_tree.hpp"
#include "throng/navmesh.hpp"

namespace throng::nav {

/// A polygon keeps its index until its tile is removed. The index may then be used again.
using PolyIndex = std::uint32_t;

/// A side of a polygon, or a jump between a polygon and an off-mesh link (then `a` equals `b`).
/// Seen by someone who leaves the polygon through it, `a` is on the left and `b` on the right.
struct Edge {
  static constexpr std::uint32_t out = 1;  ///< It can be crossed to the neighbour.
  static constexpr std::uint32_t in = 2;   ///< It can be crossed from the neighbour.

  Vec2 a;
  Vec2 b;
  Vec2 inward;  ///< The unit normal into the polygon. Zero in a jump.
  PolyIndex neighbour = none;
  std::uint32_t ways = 0;  ///< `out`, `in` or both. 0 in a wall.

  /// The signed distance from the edge's line, positive on the polygon's side.
  float depth(Vec2 p) const { return dot(p - a, inward); }
};

enum class Shape : std::uint8_t { unused, level, uneven, link };

/// The hot data of a polygon, which walking and searching read. A link is a polygon with no sides.
struct Poly {
  std::uint32_t first_edge = 0;  ///< Its range holds its sides, then its jumps.
  std::uint16_t side_count = 0;
  Shape shape = Shape::unused;
  std::uint8_t area = 0;
  std::uint32_t edge_count = 0;
  std::uint32_t flags = 0;  ///< 0 in an unused polygon, so that no filter admits it.
  float y = 0;              ///< The height of a level polygon.
  float narrowest = huge;   ///< The width of the narrowest bottleneck that touches it.
};

/// The cold data of a polygon.
struct PolyDetail {
  PolygonRef ref = 0;
  Box box;
  std::uint32_t tile = none;
  std::uint32_t part = 0;  ///< Its connected component. No path joins different parts.
  std::uint32_t born = 0;  ///< The mesh's revision when it was added.
  std::uint32_t first_bottleneck = 0;
  std::uint32_t bottleneck_count = 0;
};

/// A line from wall to wall where the floor is narrower than on either side.
struct Bottleneck {
  Vec2 a;
  Vec2 b;
  float width = 0;
};

/// A polygon's walking distance from each landmark (landmarks.hpp). All 0 if no path leads there.
using LandmarkDistances = std::array<float, 8>;

/// An extra cost of passing between two polygons, in either direction.
struct CongestionCost {
  std::uint64_t key = 0;
  float cost = 0;  ///< As a length at an area cost of 1.
  float seconds_left = 0;

  static std::uint64_t key_of(PolyIndex a, PolyIndex b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  }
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
  /// If set, one count for each polygon. Those above zero are shut, as by a door.
  const std::uint16_t* shut = nullptr;
  /// The walker does not fit through narrower bottlenecks. 0 for the size that the mesh is baked
  /// for.
  float width = 0;
  std::span<const CongestionCost> congestion;  ///< Sorted by key.
  float most_cost = huge;                      ///< Areas that cost more are shut.

  bool admits(const Poly& poly, PolyIndex index) const {
    return (poly.flags & filter->include) != 0 && (poly.flags & filter->exclude) == 0 &&
           (shut == nullptr || shut[index] == 0) && cost(poly) <= most_cost;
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

/// A tile as it was given, from which its edges are made again when a neighbour changes.
struct Tile {
  struct Corner {
    static constexpr std::uint32_t open = none - 1;

    Vec3 at;
    /// Across the edge that starts here: a polygon of this tile, `none` for a wall, or `open` if
    /// another tile may lie there.
    std::uint32_t beyond = none;
  };
  struct Outline {
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
  };
  struct Link {
    LinkDef def;  ///< In the mesh's coordinates.
    Place start;
    Place end;
  };

  struct BottleneckUse {
    PolyIndex poly = none;
    Bottleneck bottleneck;
  };

  explicit Tile(const Allocator& memory)
      : outlines(memory),
        corners(memory),
        triangles(memory),
        links(memory),
        bottlenecks(memory),
        tree(memory) {}

  TileKey key;
  bool present = false;
  std::uint64_t identity = 0;  ///< Its part of `Mesh::identity`.
  PolyIndex first_poly = 0;    ///< Its range holds its polygons, then its links.
  Array<Outline> outlines;
  Array<Corner> corners;
  Array<std::array<Vec3, 3>> triangles;
  Array<Link> links;
  Array<BottleneckUse> bottlenecks;  ///< Those that start at its walls. They may touch other tiles.
  BoxTree tree;

  std::uint32_t poly_count() const { return count_of(outlines) + count_of(links); }
  std::span<const Corner> corners_of(std::uint32_t outline) const {
    return std::span(corners).subspan(outlines[outline].first_corner,
                                      outlines[outline].corner_count);
  }
};

class Mesh {
 public:
  explicit Mesh(const NavMeshDef& def) : def_(def) {}

  static const Mesh& of(const NavMesh& handle) { return *handle.mesh_; }
  /// Every copy of the handle sees the change.
  static Mesh& to_change(NavMesh& handle) { return *handle.mesh_; }

  std::atomic<std::uint32_t> handles{0};

  Status change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove);
  void set_flags(PolyIndex index, std::uint32_t flags);
  void set_area(PolyIndex index, std::uint32_t area);
  /// Stops the first tiles from choosing a new origin. Call it on keeping a point in the mesh's
  /// coordinates while there may be no tiles. Unlike other changes, it is safe on any thread while
  /// other threads read the mesh or hold its origin too.
  void hold_origin() { origin_held_.store(true, std::memory_order_relaxed); }

  const NavMeshDef& def() const { return def_; }
  Vec3 origin() const { return origin_; }
  Vec3 to_local(Vec3 world) const { return world - origin_; }
  Vec3 to_world(Vec3 local) const { return local + origin_; }
  Vec3 to_world(Place place) const { return to_world(lift(place.at, height(place))); }
  /// Whether a place is none, or has a polygon's index and coordinates that can be worked with.
  bool could_hold(Place place) const {
    return (!place || place.poly < poly_count()) && are_modest(place.at);
  }
  /// Distances below this are rounding error.
  float tolerance() const { return tolerance_; }
  /// `reach` itself, or the default if it is all zero.
  Vec3 reach_or_default(Vec3 reach) const;
  Box bounds() const { return tile_tree_.bounds(); }
  /// Rises with every change.
  std::uint32_t revision() const { return revision_; }
  /// The revision of the last change of tiles. It stays below `revision` on any mesh with tiles, so
  /// it can stand for having seen every tile but not the latest flags and areas.
  std::uint32_t tile_revision() const { return tile_revision_; }
  /// Calls `visit(box)` for each region that has changed since a revision.
  template <class Visit>
  void each_change_since(std::uint32_t revision, Visit visit) const {
    const auto first = std::ranges::upper_bound(log_, revision, {}, &LogEntry::revision);
    std::for_each(first, log_.end(), [&](const LogEntry& entry) { visit(entry.box); });
  }
  std::uint32_t part_count() const { return part_count_; }
  /// Equal for meshes that were given the same outlines and links, in any order and with any refs,
  /// flags and areas. Snapshots store it, so it never changes.
  std::uint64_t identity() const;
  /// Equal for meshes on which crowds do exactly the same.
  std::uint64_t fingerprint() const;

  /// Unused polygons count too.
  std::uint32_t poly_count() const { return count_of(polys_); }
  const Poly& poly(PolyIndex index) const {
    THRONG_ASSERT(index < poly_count());
    return polys_[index];
  }
  const PolyDetail& detail(PolyIndex index) const {
    THRONG_ASSERT(index < poly_count());
    return details_[index];
  }
  std::span<const Tile> tiles() const { return tiles_; }
  const Tile::Link& link(PolyIndex index) const;
  /// `none` if no polygon has this ref.
  PolyIndex find(PolygonRef ref) const;

  std::span<const Edge> sides(PolyIndex index) const {
    THRONG_ASSERT(index < poly_count());
    return {edges_.data() + polys_[index].first_edge, polys_[index].side_count};
  }
  /// The sides, then the jumps.
  std::span<const Edge> edges(PolyIndex index) const {
    THRONG_ASSERT(index < poly_count());
    return {edges_.data() + polys_[index].first_edge, polys_[index].edge_count};
  }
  /// Whether a walker with these rules can go on to `index`, which may be `none`.
  bool admits(const Rules& rules, PolyIndex index) const {
    return index != none && rules.admits(polys_[index], index);
  }

  std::span<const Bottleneck> bottlenecks(PolyIndex index) const {
    return {bottlenecks_.data() + details_[index].first_bottleneck,
            details_[index].bottleneck_count};
  }
  /// Empty for a small mesh, and after new tiles, which may have opened a shorter path.
  std::span<const LandmarkDistances> landmarks() const { return landmarks_; }
  /// The width of the narrowest bottleneck of all.
  float narrowest() const { return narrowest_; }
  /// Whether a line within one polygon crosses a bottleneck that is too narrow for the walker.
  bool is_too_narrow(const Rules& rules, PolyIndex index, Vec2 from, Vec2 to) const {
    if (polys_[index].narrowest >= rules.width) return false;
    return std::any_of(bottlenecks(index).begin(), bottlenecks(index).end(),
                       [&](const Bottleneck& bottleneck) {
                         return bottleneck.width < rules.width && crosses(bottleneck, from, to);
                       });
  }
  /// A line through a bottleneck's very end counts as crossing it.
  static bool crosses(const Bottleneck& bottleneck, Vec2 from, Vec2 to) {
    const Vec2 extra = (bottleneck.b - bottleneck.a) * 0.02F;
    return segments_cross(bottleneck.a - extra, bottleneck.b + extra, from, to);
  }

  /// How far `p` lies inside the polygon. Negative outside.
  float depth(PolyIndex index, Vec2 p) const {
    float least = huge;
    for (const Edge& side : sides(index)) least = std::min(least, side.depth(p));
    return least;
  }
  /// The polygon's point nearest `p`, seen from above.
  Vec2 clamp(PolyIndex index, Vec2 p) const;
  float height(Place place) const {
    THRONG_ASSERT(place.poly < poly_count());
    const Poly& poly = polys_[place.poly];
    return poly.shape == Shape::uneven ? uneven_height(place) : poly.y;
  }

  /// Calls `visit(index)` for each floor polygon whose box passes `wanted(box)`.
  template <class Wanted, class Visit>
  void search(Wanted wanted, Visit visit) const {
    tile_tree_.search(wanted, [&](std::uint32_t slot) {
      const Tile& tile = tiles_[slot];
      tile.tree.search(wanted, [&](std::uint32_t outline) { visit(tile.first_poly + outline); });
    });
  }
  template <class Visit>
  void each_poly_in(const Box& box, Visit visit) const {
    search([&](const Box& other) { return box.overlaps(other); }, visit);
  }

 private:
  friend class MeshEditor;
  friend class MeshValidator;

  struct RefEntry {
    PolygonRef ref = 0;
    PolyIndex index = none;
  };

  struct LogEntry {
    std::uint32_t revision = 0;
    Box box;
  };

  float uneven_height(Place place) const;
  /// Notes a region as changed by the present revision.
  void log_change(const Box& box);

  NavMeshDef def_;
  Vec3 origin_;
  std::atomic<bool> origin_held_{false};  ///< Crowds on several threads may set it at once.
  float tolerance_ = 0;
  float narrowest_ = huge;
  std::uint32_t revision_ = 0;
  std::uint32_t tile_revision_ = 0;
  std::uint32_t part_count_ = 0;
  PolygonRef last_chosen_ref_ = 0;
  mutable std::atomic<std::uint64_t> fingerprint_{0};  ///< 0 until it is asked for.
  Array<Poly> polys_{def_.allocator};
  Array<PolyDetail> details_{def_.allocator};
  Array<Edge> edges_{def_.allocator};
  Array<LandmarkDistances> landmarks_{def_.allocator};
  std::uint32_t polys_since_landmarks_ = 0;
  Array<Bottleneck> bottlenecks_{def_.allocator};
  Array<Tile> tiles_{def_.allocator};
  Array<RefEntry> refs_{def_.allocator};  ///< Sorted by ref.
  Array<LogEntry> log_{def_.allocator};   ///< The latest changes, oldest first.
  BoxTree tile_tree_{def_.allocator};
};

}  // namespace throng::nav
