#include "nav/polygon_mark.hpp"

#include "nav/locate.hpp"

namespace throng::nav {

namespace {

/// How far a link's ends lie from the mark's.
float link_offset(const Mesh& mesh, PolyIndex index, const PolygonMark& mark) {
  const LinkDef& link = mesh.link(index).def;
  return length(link.start - mark.at) + length(link.end - mark.end);
}

PolyIndex find_link(const Mesh& mesh, const PolygonMark& mark) {
  PolyIndex nearest = none;
  float least = mesh.def().agent_climb + mesh.tolerance();
  for (const Tile& tile : mesh.tiles()) {
    for (std::uint32_t k = count_of(tile.outlines); k < tile.poly_count(); ++k) {
      if (const float offset = link_offset(mesh, tile.poly(k), mark); offset < least) {
        least = offset;
        nearest = tile.poly(k);
      }
    }
  }
  return nearest;
}

}  // namespace

PolygonMark mark_of(const Mesh& mesh, PolyIndex index) {
  if (mesh.poly(index).shape == Shape::link) {
    return {mesh.link(index).def.start, mesh.link(index).def.end, 1};
  }
  const auto sides = mesh.sides(index);
  if (sides.empty()) return {mesh.detail(index).box.low};
  Vec2 sum;
  for (const Edge& side : sides) sum += side.a - sides.front().a;
  const Vec2 at = sides.front().a + sum * (1 / static_cast<float>(sides.size()));
  return {lift(at, mesh.height({at, index}))};
}

bool bears_mark(const Mesh& mesh, PolyIndex index, const PolygonMark& mark) {
  const float reach = mesh.def().agent_climb + mesh.tolerance();
  if ((mesh.poly(index).shape == Shape::link) != (mark.is_link != 0)) return false;
  if (mark.is_link != 0) return link_offset(mesh, index, mark) < reach;
  return mesh.detail(index).box.distance_squared(mark.at) <= square(reach);
}

PolyIndex find_marked(const Mesh& mesh, const PolygonMark& mark) {
  if (mark.is_link != 0) return find_link(mesh, mark);
  return locate_any(mesh, mark.at, {0, mesh.def().agent_climb + mesh.tolerance(), 0}).poly;
}

}  // namespace throng::nav
