// A navmesh, as searches and queries read it: the one that crowds share (shared_mesh.hpp), or one
// that lies over it with a crowd's doors and obstacles (cut_mesh.hpp).
//
// Coordinates are relative to `origin()`, so a level far from zero keeps its precision.
#pragma once

#include "base/bounded.hpp"
#include "nav/poly_table.hpp"
#include "nav/tile.hpp"

namespace throng::nav {

/// A polygon of the shared mesh that has changed in any way, come or gone.
struct Touched {
  PolyIndex poly = none;
  Box box;
};

struct MeshChange {
  std::span<const Touched> polys;  ///< One that was replaced is there with each of its boxes.
  std::span<const Box> tiles;  ///< Around those that came or went, and their neighbours' new walls.
};

class Mesh {
 public:
  Mesh(const Mesh&) = delete;
  Mesh& operator=(const Mesh&) = delete;

  const NavMeshDef& def() const { return def_; }
  Vec3 origin() const { return origin_; }
  Vec3 to_local(Vec3 world) const { return world - origin_; }
  Vec3 to_world(Vec3 local) const { return local + origin_; }
  Vec3 to_world(Place place) const { return to_world(point(place)); }
  /// Whether a place is none, or has a polygon's index and coordinates that can be worked with.
  bool could_hold(Place place) const {
    return (!place || holds(place.poly)) && are_modest(place.at);
  }
  /// Distances below this are rounding error.
  float tolerance() const { return tolerance_; }
  /// `reach` itself, or the default if it is all zero.
  Vec3 reach_or_default(Vec3 reach) const;
  Box bounds() const { return tiling_->tree.bounds(); }
  /// Rises with every change.
  std::uint32_t revision() const { return revision_; }
  /// Calls `visit(box)` for each region that has changed since a revision.
  template <class Visit>
  void each_change_since(std::uint32_t revision, Visit visit) const {
    const auto first = std::ranges::upper_bound(log_, revision, {}, &LogEntry::revision);
    std::for_each(first, log_.end(), [&](const LogEntry& entry) { visit(entry.box); });
  }

  /// Whether the index can be looked up. Its polygon may be unused.
  bool holds(PolyIndex index) const { return table_.holds(index); }
  /// Whether it names a polygon or a link that is there, and has not been cut into pieces.
  bool exists(PolyIndex index) const {
    return holds(index) && poly(index).shape != Shape::unused &&
           !poly(index).is_shut(shut_by::pieces);
  }
  /// Of the tiles, with their links.
  std::uint32_t poly_count() const { return count_of(tiling_->refs); }
  /// Every index is below this.
  std::uint32_t index_limit() const { return table_.page_count() * page_capacity; }
  /// Calls `visit(index)` for each that `exists`, in rising order.
  template <class Visit>
  void each_poly(Visit visit) const {
    for (std::uint32_t page = 0; page < table_.page_count(); ++page) {
      for (PolyIndex place = 0; place < table_.page_size(page); ++place) {
        if (const PolyIndex index = page * page_capacity + place; exists(index)) visit(index);
      }
    }
  }
  const Poly& poly(PolyIndex index) const { return table_.poly(index); }
  const PolyDetail& detail(PolyIndex index) const { return table_.detail(index); }
  std::span<const Tile> tiles() const { return tiling_->tiles; }
  const Tile::Link& link(PolyIndex index) const;
  /// The tile's polygon with this ref, or `none`.
  PolyIndex find(PolygonRef ref) const;
  /// Its connected component in the shared mesh, or `none`. No path joins different parts.
  std::uint32_t part(PolyIndex index) const {
    const PolyDetail& own = detail(index);
    return own.region == none ? none : tiling_->tiles[own.tile].parts[own.region];
  }
  std::uint32_t part_count() const { return tiling_->part_count; }

  std::span<const Edge> sides(PolyIndex index) const {
    const Poly& own = poly(index);
    return {own.edges, own.side_count};
  }
  std::span<const Edge> jumps(PolyIndex index) const {
    return edges(index).subspan(poly(index).side_count);
  }
  /// Where the link of a polygon's jump meets the floor at its other end.
  Place far_end(PolyIndex index, const Edge& jump) const;
  /// The sides, then the jumps.
  std::span<const Edge> edges(PolyIndex index) const { return table_.edges(index); }
  void prefetch_sides(PolyIndex index) const { prefetch_edges(poly(index)); }
  /// Whether a walker with these rules can go on to `index`, which may be `none`.
  bool admits(const Rules& rules, PolyIndex index) const {
    return index != none && rules.admits(poly(index));
  }

  /// Of the shared mesh, with no doors or obstacles.
  const AreaTree& areas() const { return tiling_->areas; }
  const Occluders& occluders() const { return tiling_->occluders; }
  /// False only if no door has ever been shut.
  bool may_have_shut_doors() const { return has_had_shut_door_; }

  const Landmarks& landmarks() const { return tiling_->landmarks; }
  std::span<const Bottleneck> bottlenecks(PolyIndex index) const {
    return table_.bottlenecks(index);
  }
  /// False only if no bottleneck is narrower than this.
  bool may_be_narrower(float width) const { return table_.narrowest_ever() < width; }
  /// Whether a line within one polygon crosses a bottleneck that is too narrow for the walker.
  bool is_too_narrow(const Rules& rules, PolyIndex index, Vec2 from, Vec2 to) const {
    if (poly(index).narrowest >= rules.width) return false;
    return std::ranges::any_of(bottlenecks(index), [&](const Bottleneck& bottleneck) {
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
    const Poly& own = poly(place.poly);
    return own.shape == Shape::uneven ? uneven_height(place) : own.y;
  }
  Vec3 point(Place place) const { return lift(place.at, height(place)); }

  /// Calls `visit(index)` for each floor polygon whose box passes `wanted(box)`.
  template <class Wanted, class Visit>
  void search(Wanted wanted, Visit visit) const {
    const auto visit_whole = [&](PolyIndex index) {
      if (base_ == nullptr || !poly(index).is_shut(shut_by::pieces)) visit(index);
    };
    tiling_->tree.search(wanted, [&](std::uint32_t slot) {
      const Tile& tile = tiling_->tiles[slot];
      tile.tree.search(wanted, [&](std::uint32_t outline) { visit_whole(tile.poly(outline)); });
    });
    for (const Mesh* layer = this; layer->base_ != nullptr; layer = layer->base_) {
      layer->piece_tree_.search(wanted, visit_whole);
    }
  }
  template <class Visit>
  void each_poly_in(const Box& box, Visit visit) const {
    search([&](const Box& other) { return box.overlaps(other); }, visit);
  }

 protected:
  Mesh(const NavMeshDef& def, const Tiling& tiling);
  /// It starts as the same floor as `base`, which must outlive it.
  Mesh(const Mesh& base, const Allocator& memory);
  ~Mesh() = default;

  /// Notes a region as changed by the present revision.
  void log_change(const Box& box);

  NavMeshDef def_;
  Vec3 origin_;
  float tolerance_ = 0;
  std::uint32_t revision_ = 0;
  bool has_had_shut_door_ = false;
  const Tiling* tiling_;
  const Mesh* base_ = nullptr;
  PolyTable table_;
  DynamicTree piece_tree_;  ///< Of the pieces that it has cut itself.

 private:
  struct LogEntry {
    std::uint32_t revision = 0;
    Box box;
  };

  float uneven_height(Place place) const;

  Array<LogEntry> log_;  ///< The latest changes, oldest first.
};

/// How far the centre of an agent must stay from the floor's edge. The mesh was made for one
/// radius, and an agent within 2 % of that counts as having it.
inline float excess_radius(const Mesh& mesh, float radius) {
  const float beyond = radius - mesh.def().agent_radius;
  return beyond > 0.02F * radius ? beyond : 0;
}

/// The width of floor that an agent needs. It may brush the sides of a gap.
inline float gap_needed(const Mesh& mesh, float radius) {
  return 1.95F * excess_radius(mesh, radius);
}

}  // namespace throng::nav
