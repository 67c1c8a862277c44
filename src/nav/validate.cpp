#include "nav/validate.hpp"

#include <algorithm>
#include <tuple>

#include "base/check.hpp"

namespace throng::nav {

namespace {

/// How far rounding may take the squared length of a unit vector from 1.
constexpr float unit_length_slack = 1e-4F;

Error broken_mesh(const char* fault) { return fail(ErrorCode::bad_data, "mesh: %s", fault); }

Error broken_tile(std::uint32_t slot, const char* fault) {
  return fail(ErrorCode::bad_data, "tile slot %u: %s", slot, fault);
}

Error broken_polygon(PolyIndex index, const char* fault) {
  return fail(ErrorCode::bad_data, "polygon %u: %s", index, fault);
}

bool range_fits(std::uint32_t first, std::uint32_t count, std::size_t size) {
  return std::uint64_t{first} + count <= size;
}

/// The ways of an edge, as seen from the neighbour.
std::uint32_t reversed_ways(std::uint32_t ways) {
  return ((ways & Edge::out) != 0 ? Edge::in : 0) | ((ways & Edge::in) != 0 ? Edge::out : 0);
}

}  // namespace

class MeshValidator {
 public:
  explicit MeshValidator(const Mesh& mesh) : mesh_(mesh) {}

  /// Each check follows only indices that an earlier one has found to be in range.
  Status run() const {
    using Self = MeshValidator;
    for (const auto check :
         {&Self::check_sizes, &Self::check_ranges, &Self::check_tiles, &Self::check_polygons,
          &Self::check_refs, &Self::check_parts, &Self::check_bottlenecks, &Self::check_trees}) {
      if (Status status = (this->*check)(); !status) return status;
    }
    return {};
  }

 private:
  Status check_sizes() const;
  Status check_ranges() const;
  Status check_tiles() const;
  Status check_polygons() const;
  Status check_refs() const;
  Status check_parts() const;
  Status check_bottlenecks() const;
  Status check_trees() const;

  // Each of these returns what is wrong, or null.
  const char* tile_fault(std::uint32_t slot) const;
  const char* polygon_fault(PolyIndex index) const;
  const char* side_fault(const Edge& side, const Edge& next) const;
  const char* edge_fault(PolyIndex index, const Edge& edge, bool is_jump) const;

  const Mesh& mesh_;
};

Status MeshValidator::check_sizes() const {
  if (mesh_.details_.size() != mesh_.poly_count())
    return broken_mesh("there is not one detail for each polygon");
  if (!mesh_.landmarks().empty() && mesh_.landmarks().size() != mesh_.poly_count()) {
    return broken_mesh("there are landmark distances, but not for each polygon");
  }
  if (!mesh_.tiles().empty() && mesh_.tile_revision() >= mesh_.revision()) {
    return broken_mesh("the tile revision is not below the revision");
  }
  return {};
}

/// The polygons' ranges lie in order, and cover their arrays with no gap.
Status MeshValidator::check_ranges() const {
  std::uint64_t edges = 0;
  std::uint64_t bottlenecks = 0;
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    const Poly& poly = mesh_.poly(index);
    const PolyDetail& detail = mesh_.detail(index);
    if (poly.side_count > poly.edge_count)
      return broken_polygon(index, "it has more sides than edges");
    if ((poly.shape != Shape::unused && poly.first_edge != edges) ||
        !range_fits(poly.first_edge, poly.edge_count, mesh_.edges_.size())) {
      return broken_polygon(index, "its edge range is out of place");
    }
    if (detail.first_bottleneck != bottlenecks ||
        !range_fits(detail.first_bottleneck, detail.bottleneck_count, mesh_.bottlenecks_.size())) {
      return broken_polygon(index, "its bottleneck range is out of place");
    }
    edges += poly.edge_count;
    bottlenecks += detail.bottleneck_count;
  }
  if (edges != mesh_.edges_.size()) return broken_mesh("some edges belong to no polygon");
  if (bottlenecks != mesh_.bottlenecks_.size())
    return broken_mesh("some bottlenecks belong to no polygon");
  return {};
}

Status MeshValidator::check_tiles() const {
  Array<std::tuple<std::int32_t, std::int32_t, std::int32_t>> keys{Allocator{}};
  for (std::uint32_t slot = 0; slot < mesh_.tiles().size(); ++slot) {
    if (const char* fault = tile_fault(slot)) return broken_tile(slot, fault);
    const Tile& tile = mesh_.tiles()[slot];
    if (tile.present) keys.emplace_back(tile.key.x, tile.key.z, tile.key.layer);
  }
  std::sort(keys.begin(), keys.end());
  if (std::adjacent_find(keys.begin(), keys.end()) != keys.end())
    return broken_mesh("two tiles have the same key");
  return {};
}

const char* MeshValidator::tile_fault(std::uint32_t slot) const {
  const Tile& tile = mesh_.tiles()[slot];
  if (!tile.present && (tile.poly_count() != 0 || !tile.bottlenecks.empty()))
    return "it is free but not empty";
  if (!range_fits(tile.first_poly, tile.poly_count(), mesh_.poly_count()))
    return "its polygon range ends beyond the mesh";
  for (std::uint32_t k = 0; k < tile.poly_count(); ++k) {
    if (mesh_.detail(tile.first_poly + k).tile != slot)
      return "a polygon in its range names another tile";
    Shape shape = Shape::link;
    if (k < tile.outlines.size())
      shape = tile.outlines[k].triangle_count == 0 ? Shape::level : Shape::uneven;
    if (mesh_.poly(tile.first_poly + k).shape != shape)
      return "a polygon in its range has the wrong shape";
  }
  for (const Tile::Outline& outline : tile.outlines) {
    if (!range_fits(outline.first_corner, outline.corner_count, tile.corners.size()) ||
        !range_fits(outline.first_triangle, outline.triangle_count, tile.triangles.size())) {
      return "an outline's corners or triangles are out of range";
    }
  }
  for (const Tile::Corner& corner : tile.corners) {
    if (corner.beyond < Tile::Corner::open && corner.beyond >= tile.outlines.size())
      return "a corner names an outline that does not exist";
  }
  for (const Tile::BottleneckUse& use : tile.bottlenecks) {
    if (use.poly >= mesh_.poly_count() || mesh_.poly(use.poly).side_count == 0)
      return "a bottleneck touches a polygon that is not floor";
  }
  return nullptr;
}

Status MeshValidator::check_polygons() const {
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    if (const char* fault = polygon_fault(index)) return broken_polygon(index, fault);
  }
  return {};
}

const char* MeshValidator::polygon_fault(PolyIndex index) const {
  const Poly& poly = mesh_.poly(index);
  const PolyDetail& detail = mesh_.detail(index);
  if (poly.shape == Shape::unused) {
    const bool empty = poly.flags == 0 && poly.edge_count == 0 && detail.ref == 0 &&
                       detail.tile == none && detail.bottleneck_count == 0;
    return empty ? nullptr : "it is unused but not empty";
  }
  if (detail.tile >= mesh_.tiles().size()) return "its tile does not exist";
  const Tile& tile = mesh_.tiles()[detail.tile];
  if (index < tile.first_poly || index - tile.first_poly >= tile.poly_count())
    return "it lies outside its tile's range";
  if (poly.area >= area_count) return "its area is out of range";
  if (detail.born > mesh_.tile_revision()) return "it is newer than the last change of tiles";
  if (poly.shape == Shape::link &&
      (poly.side_count != 0 || (poly.edge_count != 0 && poly.edge_count != 2))) {
    return "it is a link, but is not joined at both ends or at neither";
  }
  const auto edges = mesh_.edges(index);
  for (std::uint32_t k = 0; k < edges.size(); ++k) {
    const bool is_jump = k >= poly.side_count;
    const char* fault = is_jump ? nullptr : side_fault(edges[k], edges[(k + 1) % poly.side_count]);
    if (fault == nullptr) fault = edge_fault(index, edges[k], is_jump);
    if (fault != nullptr) return fault;
  }
  return nullptr;
}

const char* MeshValidator::side_fault(const Edge& side, const Edge& next) const {
  if (!(distance(side.b, next.a) <= mesh_.tolerance()))
    return "its sides do not form a closed ring";
  if (!(std::fabs(length_squared(side.inward) - 1) <= unit_length_slack))
    return "a side's normal is not of unit length";
  if (cross(side.b - side.a, side.inward) < 0) return "a side's normal points outward";
  // The ends of a split side are rounded, each by up to the tolerance.
  if (std::fabs(side.depth(side.b)) > 2 * mesh_.tolerance())
    return "a side's normal is not at right angles to it";
  const std::uint32_t ways = side.neighbour == none ? 0 : Edge::out | Edge::in;
  return side.ways == ways ? nullptr : "a side is neither a wall nor a two-way portal";
}

const char* MeshValidator::edge_fault(PolyIndex index, const Edge& edge, bool is_jump) const {
  if (is_jump && (edge.a != edge.b || edge.inward != Vec2{} || edge.ways == 0))
    return "a jump is not a point that can be crossed";
  if (!is_jump && edge.neighbour == none) return nullptr;
  if (edge.neighbour >= mesh_.poly_count() || edge.neighbour == index ||
      mesh_.poly(edge.neighbour).shape == Shape::unused) {
    return "a neighbour is not another polygon of the mesh";
  }
  const bool from_link = mesh_.poly(index).shape == Shape::link;
  const bool to_link = mesh_.poly(edge.neighbour).shape == Shape::link;
  if (is_jump ? from_link == to_link : to_link)
    return "a jump must join floor to a link, and a side floor to floor";
  const auto back = mesh_.edges(edge.neighbour);
  const bool points_back = std::any_of(back.begin(), back.end(), [&](const Edge& other) {
    return other.neighbour == index && other.ways == reversed_ways(edge.ways) &&
           (!is_jump || other.a == edge.a);
  });
  return points_back ? nullptr : "a neighbour does not point back";
}

Status MeshValidator::check_refs() const {
  const auto unordered = [](const auto& a, const auto& b) { return a.ref >= b.ref; };
  if (std::adjacent_find(mesh_.refs_.begin(), mesh_.refs_.end(), unordered) != mesh_.refs_.end()) {
    return broken_mesh("the ref index is not strictly sorted");
  }
  std::size_t used = 0;
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    if (mesh_.poly(index).shape == Shape::unused) continue;
    const PolygonRef ref = mesh_.detail(index).ref;
    if (ref == 0 || mesh_.find(ref) != index)
      return broken_polygon(index, "the ref index does not lead to it");
    ++used;
  }
  if (used != mesh_.refs_.size()) return broken_mesh("the ref index has stale entries");
  return {};
}

/// Parts are exactly the connected components. Union-find counts those independently of the flood
/// fill that labelled them.
Status MeshValidator::check_parts() const {
  Array<PolyIndex> parents(mesh_.poly_count(), none, Allocator{});
  const auto root_of = [&](PolyIndex index) {
    for (; parents[index] != none; index = parents[index]) {
      if (parents[parents[index]] != none) parents[index] = parents[parents[index]];
    }
    return index;
  };
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    const std::uint32_t part = mesh_.detail(index).part;
    if (mesh_.edges(index).empty() ? part != none : part >= mesh_.part_count())
      return broken_polygon(index, "its part is out of range");
    for (const Edge& edge : mesh_.edges(index)) {
      if (edge.neighbour == none) continue;
      if (mesh_.detail(edge.neighbour).part != part)
        return broken_polygon(index, "a neighbour is in another part");
      const PolyIndex own = root_of(index);
      const PolyIndex other = root_of(edge.neighbour);
      if (own != other) parents[std::max(own, other)] = std::min(own, other);
    }
  }
  Array<bool> seen(mesh_.part_count(), false, Allocator{});
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    if (parents[index] != none || mesh_.edges(index).empty()) continue;
    if (seen[mesh_.detail(index).part]) return broken_polygon(index, "its part is not connected");
    seen[mesh_.detail(index).part] = true;
  }
  if (std::find(seen.begin(), seen.end(), false) != seen.end())
    return broken_mesh("a part has no polygon");
  return {};
}

Status MeshValidator::check_bottlenecks() const {
  float narrowest_of_all = huge;
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    float narrowest = huge;
    for (const Bottleneck& bottleneck : mesh_.bottlenecks(index)) {
      if (bottleneck.width != distance(bottleneck.a, bottleneck.b))
        return broken_polygon(index, "a bottleneck's width is not its length");
      narrowest = std::min(narrowest, bottleneck.width);
    }
    if (mesh_.poly(index).narrowest != narrowest)
      return broken_polygon(index, "`narrowest` is not the width of its narrowest bottleneck");
    narrowest_of_all = std::min(narrowest_of_all, narrowest);
  }
  if (mesh_.narrowest() != narrowest_of_all)
    return broken_mesh("`narrowest` is not the width of the narrowest bottleneck");
  std::size_t uses = 0;
  for (const Tile& tile : mesh_.tiles()) uses += tile.bottlenecks.size();
  if (uses != mesh_.bottlenecks_.size())
    return broken_mesh("the tiles and the polygons list different bottlenecks");
  return {};
}

/// Each floor polygon lies within its box, and a search of that box finds it once.
Status MeshValidator::check_trees() const {
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    if (mesh_.sides(index).empty()) continue;
    const Box& box = mesh_.detail(index).box;
    for (const Edge& side : mesh_.sides(index)) {
      if (!(box.distance_squared(lift(side.a, box.low.y)) <= square(mesh_.tolerance())))
        return broken_polygon(index, "a corner lies outside its box");
    }
    std::uint32_t found = 0;
    mesh_.each_poly_in(box, [&](PolyIndex other) { found += other == index ? 1 : 0; });
    if (found != 1) return broken_polygon(index, "the box trees do not hold it once");
  }
  return {};
}

Status validate(const Mesh& mesh) { return MeshValidator(mesh).run(); }

}  // namespace throng::nav
