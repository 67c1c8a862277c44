#include "nav/mesh.hpp"

#include "nav/stitch.hpp"

namespace throng::nav {

Mesh::Mesh(const NavMeshDef& def, const Tiling& tiling)
    : def_(def),
      tiling_(&tiling),
      table_(def.allocator, nullptr),
      piece_tree_(def.allocator),
      log_(def.allocator) {}

Mesh::Mesh(const Mesh& base, const Allocator& memory)
    : def_{base.def_.agent_radius, base.def_.agent_height, base.def_.agent_climb, memory},
      origin_(base.origin_),
      tolerance_(base.tolerance_),
      tiling_(base.tiling_),
      base_(&base),
      table_(memory, &base.table_),
      piece_tree_(memory),
      log_(memory) {}

void Mesh::log_change(const Box& box) {
  // To whoever is further behind than this, the whole mesh has changed.
  constexpr std::ptrdiff_t kept = 256;
  if (std::ssize(log_) == 2 * kept) {
    log_.erase(log_.begin(), log_.begin() + kept - 1);
    log_.front().box = Box::everywhere();
  }
  log_.push_back({revision_, box.grown(stitch_reach(*this))});
}

Vec3 Mesh::reach_or_default(Vec3 reach) const {
  return reach == Vec3{} ? Vec3{1, 2, 1} * def_.agent_height : reach;
}

const Tile::Link& Mesh::link(PolyIndex index) const {
  THRONG_ASSERT(poly(index).shape == Shape::link);
  const Tile& tile = tiles()[detail(index).tile];
  return tile.links[detail(index).number - tile.outlines.size()];
}

Place Mesh::far_end(PolyIndex index, const Edge& jump) const {
  for (const Edge& end : edges(jump.neighbour)) {
    if (end.a != jump.a || end.neighbour != index) return {end.a, end.neighbour};
  }
  return {jump.a, index};
}

PolyIndex Mesh::find(PolygonRef ref) const {
  const auto found = tiling_->refs.find(ref);
  return found != tiling_->refs.end() ? found->second : none;
}

Vec2 Mesh::clamp(PolyIndex index, Vec2 p) const {
  if (depth(index, p) > 0) return p;
  Vec2 nearest = p;
  float least = square(huge);
  for (const Edge& side : sides(index)) {
    const Vec2 candidate = nearest_on_segment(p, side.a, side.b);
    if (const float squared = length_squared(candidate - p); squared < least) {
      least = squared;
      nearest = candidate;
    }
  }
  return nearest;
}

float Mesh::uneven_height(Place place) const {
  const Tile& tile = tiles()[detail(place.poly).tile];
  const Tile::Outline& outline = tile.outlines[detail(place.poly).number];
  const auto triangles =
      std::span(tile.triangles).subspan(outline.first_triangle, outline.triangle_count);
  // Barycentric interpolation in the detail triangle that holds the point.
  for (const auto& [a, b, c] : triangles) {
    const Vec2 p = place.at - flat(a);
    const float area = cross(flat(b - a), flat(c - a));
    const float toward_b = cross(p, flat(c - a));
    const float toward_c = cross(flat(b - a), p);
    if (area > 0 && toward_b >= 0 && toward_c >= 0 && toward_b + toward_c <= area) {
      return a.y + (toward_b * (b.y - a.y) + toward_c * (c.y - a.y)) / area;
    }
  }
  // The point lies on an edge, or a rounding error outside.
  float height = poly(place.poly).y;
  float least = square(huge);
  for (const auto& triangle : triangles) {
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3 a = triangle[k];
      const Vec3 b = triangle[(k + 1) % 3];
      const Vec3 near = a + (b - a) * nearest_fraction(place.at, flat(a), flat(b));
      if (const float squared = length_squared(flat(near) - place.at); squared < least) {
        least = squared;
        height = near.y;
      }
    }
  }
  return height;
}

}  // namespace throng::nav
