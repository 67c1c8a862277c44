#include "nav/random_point.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace throng::nav {

namespace {

// Rejection sampling: draws fall in the polygons' boxes, cut to the disc's, and those that miss are
// drawn again. Only floor that is all slivers misses this often.
constexpr int max_draws = 1000;

struct Patch {
  PolyIndex poly = none;
  Vec2 low;
  Vec2 size;
  double total = 0;  ///< The area of this box and all before it.
};

Place draw(const Mesh& mesh, std::span<const PolyIndex> polys, Vec2 centre, float radius,
           std::uint64_t seed) {
  THRONG_ASSERT(!polys.empty());
  Array<Patch> patches(mesh.def().allocator);
  double total = 0;
  for (const PolyIndex index : polys) {
    const Box& box = mesh.detail(index).box;
    const Vec2 low{std::max(box.low.x, centre.x - radius), std::max(box.low.z, centre.z - radius)};
    const Vec2 high{std::min(box.high.x, centre.x + radius),
                    std::min(box.high.z, centre.z + radius)};
    total += std::max(high.x - low.x, 0.0F) * std::max(high.z - low.z, 0.0F);
    patches.push_back({index, low, high - low, total});
  }
  Random random(seed);
  for (int draws = 0; draws < max_draws; ++draws) {
    const double share = random.next() * total;
    const Patch& patch = *std::partition_point(
        patches.begin(), patches.end() - 1, [share](const Patch& p) { return p.total <= share; });
    const Vec2 at = patch.low + Vec2{patch.size.x * random.next(), patch.size.z * random.next()};
    if (mesh.depth(patch.poly, at) >= 0 && distance(at, centre) <= radius) return {at, patch.poly};
  }
  return {mesh.clamp(polys.front(), centre), polys.front()};
}

}  // namespace

Place random_place(const Mesh& mesh, const Rules& rules, std::uint64_t seed) {
  Array<PolyIndex> polys(mesh.def().allocator);
  mesh.each_poly([&](PolyIndex index) {
    if (mesh.poly(index).side_count > 0 && mesh.admits(rules, index)) polys.push_back(index);
  });
  return polys.empty() ? Place{} : draw(mesh, polys, {}, huge, seed);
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
  return draw(mesh, polys, centre.at, radius, seed);
}

}  // namespace throng::nav
