#include "nav/stitch.hpp"

#include <algorithm>
#include <tuple>

namespace throng::nav {

namespace {

/// The interval of an edge, as distances from its start, along which a neighbour lies.
struct Interval {
  float from = 0;
  float to = 0;
  PolyIndex neighbour = none;
};

using Intervals = SmallList<Interval, 256>;

/// The interval of the edge from `a` to `b` that the edge from `c` to `d` runs back along.
Interval shared_interval(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Vec3 reach) {
  const float size = distance(flat(a), flat(b));
  const Vec2 along = flat(b - a) * (1 / size);
  const float at_c = dot(flat(c - a), along);
  const float at_d = dot(flat(d - a), along);
  const Interval interval{std::max(at_d, 0.0F), std::min(at_c, size)};
  if (interval.to - interval.from <= 2 * reach.x) return {};
  const auto offset = [&](float at) {
    return (d - a) + (c - d) * ((at - at_d) / (at_c - at_d)) - (b - a) * (at / size);
  };
  const Vec3 first = offset(interval.from);
  const Vec3 last = offset(interval.to);
  const bool in_line = std::fabs(cross(along, flat(first))) <= reach.x &&
                       std::fabs(cross(along, flat(last))) <= reach.x;
  const bool level =
      first.y * last.y < 0 || std::min(std::fabs(first.y), std::fabs(last.y)) <= reach.y;
  return in_line && level ? interval : Interval{};
}

Intervals find_neighbours(const Mesh& mesh, std::uint32_t own_tile, Vec3 a, Vec3 b) {
  const Vec3 reach = stitch_reach(mesh);
  Box box;
  box.include(a);
  box.include(b);
  Intervals found;
  mesh.each_poly_in(box.grown(reach), [&](PolyIndex other) {
    if (mesh.detail(other).tile == own_tile) return;
    const Tile& tile = mesh.tiles()[mesh.detail(other).tile];
    const auto corners = tile.corners_of(mesh.detail(other).number);
    for (std::size_t k = 0; k < corners.size() && !found.full(); ++k) {
      if (corners[k].beyond != Tile::Corner::open) continue;
      const Interval interval =
          shared_interval(a, b, corners[k].at, corners[(k + 1) % corners.size()].at, reach);
      if (interval.to > interval.from) found.push_back({interval.from, interval.to, other});
    }
  });
  std::sort(found.begin(), found.end(), [](const Interval& p, const Interval& q) {
    return std::tie(p.from, p.to, p.neighbour) < std::tie(q.from, q.to, q.neighbour);
  });
  return found;
}

/// Splits an edge into portals where it has neighbours and walls between them.
void append_pieces(const Edge& whole, const Intervals& intervals, float snap, Array<Edge>& edges) {
  const float size = distance(whole.a, whole.b);
  float done = 0;
  Vec2 start = whole.a;
  const auto extend = [&](float to, PolyIndex neighbour) {
    if (to - done <= snap) return;
    done = size - to <= snap ? size : to;
    const Vec2 end = done == size ? whole.b : mix(whole.a, whole.b, done / size);
    edges.push_back(Edge::side(start, end, whole.inward, neighbour));
    start = end;
  };
  for (const Interval& interval : intervals) {
    extend(interval.from, none);
    extend(interval.to, interval.neighbour);
  }
  if (done < size) edges.push_back(Edge::side(start, whole.b, whole.inward, none));
}

/// As if every polygon that lies beyond a side agreed to be joined.
void append_offered_sides(const Mesh& mesh, PolyIndex index, Array<Edge>& edges) {
  const std::uint32_t slot = mesh.detail(index).tile;
  const Tile& tile = mesh.tiles()[slot];
  const auto corners = tile.corners_of(mesh.detail(index).number);
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Vec3 a = corners[k].at;
    const Vec3 b = corners[(k + 1) % corners.size()].at;
    if (flat(a) == flat(b)) continue;
    const std::uint32_t beyond = corners[k].beyond;
    const bool inner = beyond < Tile::Corner::open;
    const Edge whole = Edge::side(flat(a), flat(b), right_of(unit_or(flat(b - a), {1, 0})),
                                  inner ? tile.poly(beyond) : none);
    if (beyond == Tile::Corner::open) {
      append_pieces(whole, find_neighbours(mesh, slot, a, b), stitch_reach(mesh).x, edges);
    } else {
      edges.push_back(whole);
    }
  }
}

}  // namespace

Vec3 stitch_reach(const Mesh& mesh) {
  // Borders are rounded in world coordinates, so the gap between them grows with their distance
  // from zero.
  const float rounding = length(mesh.origin()) * 2.5e-7F + mesh.tolerance();
  const float sideways = std::max(0.0025F * mesh.def().agent_height, rounding);
  // Detour allows twice the climb too, since a polygon's edge only roughly follows the ground.
  return {sideways, 2 * mesh.def().agent_climb + rounding, sideways};
}

// Where two layers meet one border, only one of them is joined to it. The other must agree.
void append_sides(const Mesh& mesh, PolyIndex index, Array<Edge>& edges) {
  const std::size_t first = edges.size();
  append_offered_sides(mesh, index, edges);
  const std::size_t end = edges.size();
  for (std::size_t k = first; k < end; ++k) {
    const PolyIndex other = edges[k].neighbour;
    if (other == none || mesh.detail(other).tile == mesh.detail(index).tile) continue;
    append_offered_sides(mesh, other, edges);
    const auto back = std::span(edges).subspan(end);
    if (std::ranges::find(back, index, &Edge::neighbour) == back.end()) {
      edges[k] = Edge::side(edges[k].a, edges[k].b, edges[k].inward, none);
    }
    edges.resize(end);
  }
}

}  // namespace throng::nav
