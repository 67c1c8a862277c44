#include "scene/placement.hpp"

namespace throng::io {
namespace {

/// After this many misses in a row, under a thousandth of the region is free floor.
constexpr int max_misses = 10'000;
/// How far sideways a dart may land from the floor, in the mesh's agent heights.
constexpr float sideways_reach = 0.01F;

}  // namespace

Placer::Placer(const NavMesh& mesh, const Filter& filter, const Region& region, std::uint64_t seed)
    : mesh_(mesh), region_(region), target_(region.box), query_{filter, {}}, random_(seed) {
  const NavMeshInfo info = mesh.info();
  // A baked floor lies a little above the level's, so heights cannot be taken to the letter.
  const float slack = info.def.agent_height;
  target_.low.y -= slack;
  target_.high.y += slack;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    target_.low.*axis = std::max(target_.low.*axis, info.bounds.low.*axis);
    target_.high.*axis = std::min(target_.high.*axis, info.bounds.high.*axis);
  }
  query_.reach = {slack * sideways_reach, slack, slack * sideways_reach};
}

std::optional<Vec3> Placer::throw_dart() {
  const Vec3 dart{random_between(random_, target_.low.x, target_.high.x),
                  random_between(random_, target_.low.y, target_.high.y),
                  random_between(random_, target_.low.z, target_.high.z)};
  if (region_.is_disc) {
    const float radius = (region_.box.high.x - region_.box.low.x) / 2;
    const float x = dart.x - (region_.box.low.x + radius);
    const float z = dart.z - (region_.box.low.z + radius);
    if (x * x + z * z > radius * radius) return std::nullopt;
  }
  const Result<MeshPoint> floor = mesh_.nearest_point(dart, query_);
  if (!floor) return std::nullopt;
  const float slack = query_.reach.y;
  const float y = floor->position.y;
  if (y < region_.box.low.y - slack || y > region_.box.high.y + slack) return std::nullopt;
  return floor->position;
}

std::optional<Vec3> Placer::place(const AgentDef& def, BodyGrid& taken) {
  if (target_.low.x > target_.high.x || target_.low.z > target_.high.z) return std::nullopt;
  for (int miss = 0; miss < max_misses; ++miss) {
    const std::optional<Vec3> spot = throw_dart();
    if (!spot) continue;
    const Body body{*spot, def.radius, def.height};
    if (taken.deepest_overlap(body) > 0) continue;
    taken.add(body);
    return spot;
  }
  return std::nullopt;
}

}  // namespace throng::io
