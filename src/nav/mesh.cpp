#include "nav/mesh.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/assert.hpp"
#include "nav/mesh_editor.hpp"
#include "nav/stitch.hpp"

namespace throng::nav {

Status Mesh::change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove) {
  fingerprint_ = 0;
  return MeshEditor(*this).change_tiles(add, remove);
}

void Mesh::set_flags(PolyIndex index, std::uint32_t flags) {
  THRONG_ASSERT(poly(index).shape != Shape::unused);
  if (polys_[index].flags == flags) return;
  polys_[index].flags = flags;
  ++revision_;
  log_change(details_[index].box);
  fingerprint_ = 0;
}

void Mesh::set_area(PolyIndex index, std::uint32_t area) {
  THRONG_ASSERT(poly(index).shape != Shape::unused);
  THRONG_ASSERT(area < area_count);
  if (polys_[index].area == area) return;
  polys_[index].area = static_cast<std::uint8_t>(area);
  ++revision_;
  log_change(details_[index].box);
  fingerprint_ = 0;
}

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

std::uint64_t Mesh::identity() const {
  std::uint64_t sum = 0;
  for (const Tile& tile : tiles_) sum += tile.identity;
  return sum;
}

std::uint64_t Mesh::fingerprint() const {
  if (const std::uint64_t known = fingerprint_; known != 0) return known;
  Hasher hasher;
  hasher.value(origin_);
  hasher.value(Vec3{def_.agent_radius, def_.agent_height, def_.agent_climb});
  hasher.items<Poly>(polys_);
  hasher.items<Edge>(edges_);
  hasher.items<Bottleneck>(bottlenecks_);
  hasher.items<LandmarkDistances>(landmarks_);
  for (const Tile& tile : tiles_) {
    if (!tile.present) continue;
    hasher.value(tile.first_poly);
    hasher.items<std::array<Vec3, 3>>(tile.triangles);
  }
  fingerprint_ = hasher.hash();
  return hasher.hash();
}

const Tile::Link& Mesh::link(PolyIndex index) const {
  THRONG_ASSERT(poly(index).shape == Shape::link);
  const Tile& tile = tiles_[details_[index].tile];
  return tile.links[index - tile.first_poly - tile.outlines.size()];
}

PolyIndex Mesh::find(PolygonRef ref) const {
  const auto found = std::partition_point(refs_.begin(), refs_.end(),
                                          [ref](const RefEntry& entry) { return entry.ref < ref; });
  return found != refs_.end() && found->ref == ref ? found->index : none;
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
  const Tile& tile = tiles_[details_[place.poly].tile];
  const Tile::Outline& outline = tile.outlines[place.poly - tile.first_poly];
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
  float height = polys_[place.poly].y;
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
