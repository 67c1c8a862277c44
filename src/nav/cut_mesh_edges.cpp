// Joining the pieces of a cut mesh to each other, to whole polygons and to links.
//
// Two sides can be joined only if they lie on the two faces of one cut, or of one portal of the
// base. So no tolerance decides what is a neighbour, only whether an overlap is too short to count.
#include <tuple>

#include "nav/cut_mesh.hpp"

namespace throng::nav {

namespace {

Edge edge_of(std::span<const PieceSide> sides, std::size_t k) {
  return Edge::side(sides[k].a, sides[k + 1 < sides.size() ? k + 1 : 0].a, sides[k].inward,
                    sides[k].beyond);
}

std::uint64_t seam_of(PolyIndex parent, std::uint32_t cut) {
  return std::uint64_t{parent} << 32 | cut;
}

/// How far along the side a point lies.
float along(const Edge& side, Vec2 point) { return dot(side.a - point, right_of(side.inward)); }

float overlap_on(const Edge& side, const Edge& back) {
  return std::min(along(side, back.a), along(side, side.b)) - std::max(along(side, back.b), 0.0F);
}

/// The same whichever comes first, so that every portal leads back.
bool are_joined(const Edge& one, const Edge& other, float snap) {
  const float shorter = std::min(along(one, one.b), along(other, other.b));
  return dot(one.inward, other.inward) < 0 &&
         std::min(overlap_on(one, other), overlap_on(other, one)) > std::min(snap, shorter / 2);
}

}  // namespace

PolyIndex CutMesh::piece_at(PolyIndex parent, Vec2 at) const {
  if (!is_cut(parent)) return parent;
  // On the very edge of an obstacle, the free piece wins.
  std::tuple best(-huge, std::uint64_t{0}, none);
  const auto consider = [&](PolyIndex index) {
    float least = huge;
    for (const PieceSide& side : pieces_.sides(index)) {
      least = std::min(least, dot(at - side.a, side.inward));
    }
    const float handicap = poly(index).is_shut(shut_by::obstacle) ? 2 * grain_.rounding : 0;
    best = std::max(best, {least - handicap, pieces_.entry(index).key, index});
  };
  each_piece(parent, Box::around(lift(at), {grain_.snap, huge, grain_.snap}), consider);
  if (std::get<2>(best) == none) each_piece(parent, detail(parent).box, consider);
  return std::get<2>(best);
}

/// `side.neighbour` is a polygon of the base, and `back_sides_` holds those that may face it.
void CutMesh::join_side(PolyIndex index, const Edge& side, std::uint32_t cut) {
  if (side.neighbour == none || (!pieces_.owns(index) && !is_cut(side.neighbour))) {
    new_edges_.push_back(side);
    return;
  }
  const PolyIndex parent = parent_of(index);
  portals_.clear();
  const auto offer = [&](PolyIndex other, const Edge& back) {
    if (are_joined(side, back, grain_.snap))
      portals_.push_back({along(side, back.b), back.a, other});
  };
  if (is_cut(side.neighbour)) {
    const std::uint64_t seam = seam_of(side.neighbour, cut);
    for (const BackSide& back : back_sides_) {
      if (back.seam == seam) offer(back.poly, edge_of(pieces_.sides(back.poly), back.number));
    }
  } else {
    for (const Edge& back : base_->sides(side.neighbour)) {
      if (back.neighbour == parent) offer(side.neighbour, back);
    }
  }
  if (portals_.empty() && distance(side.a, side.b) > grain_.rounding) portals_.emplace_back();
  std::ranges::sort(portals_, {},
                    [](const Portal& one) { return std::tuple(one.from, one.end.x, one.end.z); });
  Vec2 start = side.a;
  for (const Portal& portal : portals_) {
    // The neighbour's own vertex is best, since paths tell corners apart by their exact places.
    Vec2 end = portal.end;
    if (std::fabs(side.depth(end)) > grain_.rounding) end = nearest_on_segment(end, side.a, side.b);
    if (&portal == &portals_.back() || along(side, end) > along(side, side.b)) end = side.b;
    if (along(side, end) < along(side, start)) end = start;
    new_edges_.push_back(Edge::side(start, end, side.inward, portal.neighbour));
    start = end;
  }
}

void CutMesh::join(PolyIndex index) {
  const PolyIndex parent = parent_of(index);
  new_edges_.clear();
  back_sides_.clear();
  for (const PolyIndex other : near_) {
    const auto outline = pieces_.sides(other);
    for (std::uint32_t k = 0; k < outline.size() && other != index; ++k) {
      if (outline[k].beyond != parent) continue;
      back_sides_.push_back({seam_of(pieces_.entry(other).parent, outline[k].cut), other, k});
    }
  }
  near_.clear();
  if (index == parent) {
    for (const Edge& side : base_->sides(index)) join_side(index, side, 0);
  } else {
    const auto outline = pieces_.sides(index);
    for (std::size_t k = 0; k < outline.size(); ++k) {
      join_side(index, edge_of(outline, k), outline[k].cut);
    }
  }
  for (Edge jump : base_->edges(parent).subspan(base_->poly(parent).side_count)) {
    jump.neighbour = piece_at(jump.neighbour, jump.a);
    if (piece_at(parent, jump.a) == index) new_edges_.push_back(jump);
  }
  table_.set_edges(index, new_edges_);
}

void CutMesh::join_all() {
  const auto is_old = [&](PolyIndex index) {
    return exists(index) && !std::ranges::binary_search(made_, index);
  };
  meetings_.clear();
  for (const PolyIndex index : made_) {
    piece_tree_.each_in(detail(index).box.grown({grain_.snap, huge, grain_.snap}),
                        [&](PolyIndex other) { near_.push_back(other); });
    join(index);
    for (const Edge& edge : edges(index)) {
      if (is_old(edge.neighbour)) meetings_.emplace_back(edge.neighbour, index);
    }
  }
  for (const PolyIndex index : unjoined_) {
    if (is_old(index)) meetings_.emplace_back(index, none);
  }
  sort_and_merge(meetings_);
  for (auto next = meetings_.begin(); next != meetings_.end();) {
    const PolyIndex index = next->first;
    const auto consider = [&](PolyIndex other) {
      if (exists(other) && pieces_.owns(other)) near_.push_back(other);
    };
    for (; next != meetings_.end() && next->first == index; ++next) consider(next->second);
    for (const Edge& side : sides(index)) consider(side.neighbour);
    sort_and_merge(near_);
    join(index);
  }
}

}  // namespace throng::nav
