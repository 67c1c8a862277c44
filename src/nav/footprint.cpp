#include "nav/footprint.hpp"

#include <tuple>

namespace throng::nav {

namespace {

// In agent heights. A footprint's corners stand at most this far beyond the round shape, unless
// that takes more than `most_sides`.
constexpr float corner_excess = 0.05F;
constexpr std::uint32_t most_sides = 64;
// In agent heights. An obstacle that hangs higher than this does not change the floor.
constexpr float highest_ceiling = 3;

std::uint32_t sides_for(float radius, const Mesh& mesh, const Grain& grain) {
  if (radius <= grain.snap) return 4;
  std::uint32_t count = 8;
  const auto excess = [&] { return radius / turn_by(pi / static_cast<float>(count)).x - radius; };
  while (count < most_sides && excess() > corner_excess * mesh.def().agent_height) count *= 2;
  return count;
}

/// The outward normal of side `k`, in the solid's own frame. Quarter turns are exact.
Vec2 normal_of(std::uint32_t k, std::uint32_t count) {
  Vec2 normal = turn_by(2 * pi * static_cast<float>(k % (count / 4)) / static_cast<float>(count));
  for (std::uint32_t turns = k / (count / 4); turns > 0; --turns) normal = right_of(normal);
  return normal;
}

}  // namespace

Grain::Grain(const Mesh& mesh) {
  int exponent = 0;
  std::frexp(mesh.tolerance(), &exponent);
  rounding = std::ldexp(0.5F, exponent);
  snap =
      std::max(0.0025F * mesh.def().agent_height, 8 * rounding + length(mesh.origin()) * 2.5e-7F);
}

float Footprint::headroom_over(const Mesh& mesh, PolyIndex index) const {
  float lowest = mesh.poly(index).y;
  float highest = lowest;
  if (mesh.poly(index).shape == Shape::uneven) {
    const auto height_near = [&](Vec2 at) { return mesh.height({mesh.clamp(index, at), index}); };
    lowest = highest = height_near(solid.centre);
    for (std::size_t k = 0; k < sides.size(); k += sides.size() / 4) {
      const float height = height_near(sides[k].a);
      lowest = std::min(lowest, height);
      highest = std::max(highest, height);
    }
  }
  if (lowest > box.high.y || highest < box.low.y) return huge;
  return solid.low - highest > mesh.def().agent_climb ? solid.low - highest : no_headroom;
}

bool Footprint::comes_before(const Footprint& other) const {
  const auto rank = [](const Solid& one) {
    return std::tuple(-(one.half.x + one.half.z + one.radius), one.centre.x, one.centre.z,
                      one.half.x, one.half.z, one.axis.x, one.axis.z, one.low, one.high);
  };
  return rank(solid) < rank(other.solid);
}

void Footprints::put(std::uint32_t id, const Solid& solid, const Mesh& mesh, const Grain& grain) {
  while (all_.size() <= id) all_.emplace_back(all_.get_allocator().hook());
  Footprint& made = all_[id];
  made.solid = solid;
  const float radius = solid.radius + mesh.def().agent_radius;
  // A fence of no thickness must still part the floor.
  const float least_half = std::max(2 * grain.snap - radius, 0.0F);
  const Vec2 half{std::max(solid.half.x, least_half), std::max(solid.half.z, least_half)};
  const Vec2 axis = solid.half == Vec2{} ? Vec2{1, 0} : solid.axis;
  const std::uint32_t count = sides_for(radius, mesh, grain);
  made.box = {{huge, solid.low - highest_ceiling * mesh.def().agent_height, huge},
              {-huge, solid.high, -huge}};
  made.sides.resize(count);
  Vec2 before = normal_of(count - 1, count);
  for (std::uint32_t k = 0; k < count; ++k) {
    const Vec2 normal = normal_of(k, count);
    const Vec2 between = before + normal;
    const Vec2 corner = Vec2{std::copysign(half.x, between.x), std::copysign(half.z, between.z)} +
                        between * (radius / (1 + dot(before, normal)));
    made.sides[k].a = made.sides[(k + count - 1) % count].b = solid.centre + rotate(axis, corner);
    made.sides[k].inward = -rotate(axis, normal);
    made.box.include(lift(made.sides[k].a, solid.high));
    before = normal;
  }
  const float beside = 1.5F * mesh.def().agent_radius + 4 * grain.snap;
  margin_ = {beside, highest_ceiling * mesh.def().agent_height, beside};
  solids_.put(id, {.solid = solid, .obstacle = id});
}

Footprint Footprints::take(std::uint32_t id) {
  solids_.erase(id);
  return std::exchange(all_[id], Footprint(all_.get_allocator().hook()));
}

}  // namespace throng::nav
