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

class MeshValidator {
 public:
  explicit MeshValidator(const Mesh& mesh) : mesh_(mesh) {
    mesh.each_poly([&](PolyIndex index) { polys_.push_back(index); });
  }

  /// Each check follows only indices that an earlier one has found to be in range.
  Status run() const {
    using Self = MeshValidator;
    for (const auto check : {&Self::check_tiles, &Self::check_polygons, &Self::check_refs,
                             &Self::check_parts, &Self::check_bottlenecks, &Self::check_trees}) {
      if (Status status = (this->*check)(); !status) return status;
    }
    return {};
  }

 private:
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
  Array<PolyIndex> polys_{Allocator{}};
};

Status MeshValidator::check_tiles() const {
  Array<std::tuple<std::int32_t, std::int32_t, std::int32_t>> keys{Allocator{}};
  for (std::uint32_t slot = 0; slot < mesh_.tiles().size(); ++slot) {
    if (const char* fault = tile_fault(slot)) return broken_tile(slot, fault);
    const Tile& tile = mesh_.tiles()[slot];
    if (tile.is_present()) keys.emplace_back(tile.key.x, tile.key.z, tile.key.layer);
  }
  std::sort(keys.begin(), keys.end());
  if (std::adjacent_find(keys.begin(), keys.end()) != keys.end())
    return broken_mesh("two tiles have the same key");
  return {};
}

const char* MeshValidator::tile_fault(std::uint32_t slot) const {
  const Tile& tile = mesh_.tiles()[slot];
  if (tile.poly_count() > tile.pages.size() * page_capacity ||
      (tile.is_present() && tile.pages.front() != 2 * slot)) {
    return "its pages do not fit it";
  }
  for (std::uint32_t k = 0; k < tile.poly_count(); ++k) {
    const PolyIndex index = tile.poly(k);
    if (!mesh_.holds(index) || mesh_.detail(index).tile != slot || mesh_.detail(index).number != k)
      return "one of its polygons names another tile";
    Shape shape = Shape::link;
    if (k < tile.outlines.size())
      shape = tile.outlines[k].triangle_count == 0 ? Shape::level : Shape::uneven;
    if (mesh_.poly(index).shape != shape) return "one of its polygons has the wrong shape";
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
  return nullptr;
}

Status MeshValidator::check_polygons() const {
  for (const PolyIndex index : polys_) {
    if (const char* fault = polygon_fault(index)) return broken_polygon(index, fault);
  }
  return {};
}

const char* MeshValidator::polygon_fault(PolyIndex index) const {
  const Poly& poly = mesh_.poly(index);
  const PolyDetail& detail = mesh_.detail(index);
  if (detail.tile >= mesh_.tiles().size()) return "its tile does not exist";
  const Tile& tile = mesh_.tiles()[detail.tile];
  if (detail.number >= tile.poly_count() || tile.poly(detail.number) != detail.source ||
      is_piece(index) == (index == detail.source)) {
    return "it is neither its tile's polygon nor a piece of one";
  }
  const Poly& source = mesh_.poly(detail.source);
  if (is_piece(index) &&
      (!source.is_shut(shut_by::pieces) || source.flags != poly.flags || source.area != poly.area ||
       source.is_shut(shut_by::door) != poly.is_shut(shut_by::door))) {
    return "it is a piece, but differs from the polygon that it was cut from";
  }
  if (poly.area >= area_count) return "its area is out of range";
  if (poly.side_count > poly.edge_count) return "it has more sides than edges";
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
  if (!mesh_.exists(edge.neighbour) || edge.neighbour == index) {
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
  std::size_t used = 0;
  for (const Tile& tile : mesh_.tiles()) used += tile.poly_count();
  for (const PolyIndex index : polys_) {
    if (mesh_.find(mesh_.detail(index).ref) != mesh_.detail(index).source)
      return broken_polygon(index, "the ref index does not lead to it");
  }
  if (used != mesh_.poly_count()) return broken_mesh("the ref index has stale entries");
  return {};
}

/// Parts are exactly the connected components. Union-find counts those independently of the flood
/// fill that labelled them.
Status MeshValidator::check_parts() const {
  HashMap<PolyIndex, PolyIndex> parents{Allocator{}};
  for (const PolyIndex index : polys_) parents[index] = none;
  const auto root_of = [&](PolyIndex index) {
    for (; parents[index] != none; index = parents[index]) {
      if (parents[parents[index]] != none) parents[index] = parents[parents[index]];
    }
    return index;
  };
  for (const PolyIndex index : polys_) {
    const std::uint32_t part = mesh_.part(index);
    if (mesh_.edges(index).empty() ? part != none : part >= mesh_.part_count())
      return broken_polygon(index, "its part is out of range");
    for (const Edge& edge : mesh_.edges(index)) {
      if (edge.neighbour == none) continue;
      if (mesh_.part(edge.neighbour) != part)
        return broken_polygon(index, "a neighbour is in another part");
      const PolyIndex own = root_of(index);
      const PolyIndex other = root_of(edge.neighbour);
      if (own != other) parents[std::max(own, other)] = std::min(own, other);
    }
  }
  Array<bool> seen(mesh_.part_count(), false, Allocator{});
  for (const PolyIndex index : polys_) {
    if (parents[index] != none || mesh_.edges(index).empty()) continue;
    if (seen[mesh_.part(index)]) return broken_polygon(index, "its part is not connected");
    seen[mesh_.part(index)] = true;
  }
  if (std::find(seen.begin(), seen.end(), false) != seen.end())
    return broken_mesh("a part has no polygon");
  return {};
}

Status MeshValidator::check_bottlenecks() const {
  for (const PolyIndex index : polys_) {
    float narrowest = huge;
    for (const Bottleneck& bottleneck : mesh_.bottlenecks(index)) {
      if (bottleneck.width != distance(bottleneck.a, bottleneck.b))
        return broken_polygon(index, "a bottleneck's width is not its length");
      narrowest = std::min(narrowest, bottleneck.width);
    }
    if (mesh_.poly(index).narrowest != narrowest)
      return broken_polygon(index, "`narrowest` is not the width of its narrowest bottleneck");
  }
  return {};
}

/// Each floor polygon lies within its box, and a search of that box finds it once.
Status MeshValidator::check_trees() const {
  for (const PolyIndex index : polys_) {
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

}  // namespace

Status validate(const Mesh& mesh) { return MeshValidator(mesh).run(); }

}  // namespace throng::nav
