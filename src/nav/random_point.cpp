#include "nav/random_point.hpp"

#include <algorithm>

namespace throng::nav {

namespace {

// Rejection sampling: draws fall in the polygons' boxes, cut to the disc's, and those that miss are
// drawn again. Only floor that is all slivers misses this often.
constexpr int max_draws = 1000;

/// The part of a polygon's box that a draw may fall in.
struct Patch {
  PolyIndex poly = none;
  Vec2 low;
  Vec2 size;
  double total = 0;  ///< The area of this box and all before it.
};

Patch patch_of(const Mesh& mesh, PolyIndex index, Vec2 centre, float radius) {
  const Box& box = mesh.detail(index).box;
  const Vec2 low{std::max(box.low.x, centre.x - radius), std::max(box.low.z, centre.z - radius)};
  const Vec2 high{std::min(box.high.x, centre.x + radius), std::min(box.high.z, centre.z + radius)};
  return {index, low, high - low};
}

/// `patch_at(area)` is the patch at which the sum of their areas passes that.
template <class PatchAt>
Place draw(const Mesh& mesh, double total, Vec2 centre, float radius, std::uint64_t seed,
           PatchAt patch_at) {
  Random random(seed);
  for (int draws = 0; draws < max_draws; ++draws) {
    const Patch patch = patch_at(random.next() * total);
    const Vec2 at = patch.low + Vec2{patch.size.x * random.next(), patch.size.z * random.next()};
    if (mesh.depth(patch.poly, at) >= 0 && distance(at, centre) <= radius) return {at, patch.poly};
  }
  return {};
}

}  // namespace

Place random_place(const Mesh& mesh, const Rules& rules, std::uint64_t seed) {
  const double total = mesh.areas().total(*rules.filter);
  if (total == 0) return {};
  const auto patch_at = [&](double area) {
    return patch_of(mesh, mesh.areas().find(mesh, *rules.filter, area), {}, huge);
  };
  if (const Place place = draw(mesh, total, {}, huge, seed, patch_at)) return place;
  const PolyIndex first = patch_at(0).poly;
  return {mesh.clamp(first, {}), first};
}

Place random_place_near(const Mesh& mesh, const Rules& rules, Place centre, float radius,
                        std::uint64_t seed) {
  Array<PolyIndex> polys(1, centre.poly, mesh.def().allocator);
  HashMap<PolyIndex, bool> seen(mesh.def().allocator);
  seen[centre.poly] = true;
  for (std::size_t next = 0; next < polys.size(); ++next) {
    for (const Edge& side : mesh.sides(polys[next])) {
      if (!mesh.admits(rules, side.neighbour) || seen.contains(side.neighbour)) continue;
      if (segment_distance_squared(centre.at, side.a, side.b) > radius * radius) continue;
      seen[side.neighbour] = true;
      polys.push_back(side.neighbour);
    }
  }
  Array<Patch> patches(mesh.def().allocator);
  double total = 0;
  for (const PolyIndex index : polys) {
    Patch& patch = patches.emplace_back(patch_of(mesh, index, centre.at, radius));
    patch.total = total += std::max(patch.size.x, 0.0F) * std::max(patch.size.z, 0.0F);
  }
  const Place place = draw(mesh, total, centre.at, radius, seed, [&](double area) {
    return *std::partition_point(patches.begin(), patches.end() - 1,
                                 [area](const Patch& patch) { return patch.total <= area; });
  });
  return place ? place : Place{mesh.clamp(centre.poly, centre.at), centre.poly};
}

}  // namespace throng::nav
