#include "nav/blockers.hpp"

namespace throng::nav {

namespace {

Vec2 to_frame(const Solid& solid, Vec2 p) {
  return {dot(solid.axis, p - solid.centre), cross(solid.axis, p - solid.centre)};
}

bool leads_in(const Solid& solid, const Walker& walker, Vec2 from, Vec2 to) {
  const float at_start = solid.clearance(from);
  if (at_start >= walker.radius) return solid.clearance_along(from, to) < walker.radius;
  // Clearance is convex along a line, so if it does not fall at first it never does.
  const Vec2 ahead = from + limit_length(to - from, 0.25F * walker.radius);
  return solid.clearance(ahead) < at_start - 0.02F * walker.radius;
}

}  // namespace

Box Solid::box() const {
  const Vec2 slant{std::fabs(axis.x), std::fabs(axis.z)};
  const Vec2 reach{dot(slant, half) + radius, dot(slant, {half.z, half.x}) + radius};
  return {lift(centre - reach, low), lift(centre + reach, high)};
}

float Solid::clearance(Vec2 p, Vec2& outward) const {
  const Vec2 local = to_frame(*this, p);
  const Vec2 beyond{std::fabs(local.x) - half.x, std::fabs(local.z) - half.z};
  const Vec2 outside{std::max(beyond.x, 0.0F), std::max(beyond.z, 0.0F)};
  const Vec2 way = unit_or(outside, beyond.x >= beyond.z ? Vec2{1, 0} : Vec2{0, 1});
  outward = rotate(axis, {std::copysign(way.x, local.x), std::copysign(way.z, local.z)});
  return length(outside) + std::min(std::max(beyond.x, beyond.z), 0.0F) - radius;
}

float Solid::clearance(Vec2 p) const {
  Vec2 outward;
  return clearance(p, outward);
}

float Solid::clearance_along(Vec2 p, Vec2 q) const {
  if (half == Vec2{}) return std::sqrt(segment_distance_squared(centre, p, q)) - radius;
  const Vec2 a = to_frame(*this, p);
  const Vec2 b = to_frame(*this, q);
  float least = std::min(clearance(p), clearance(q));
  Vec2 before{half.x, -half.z};
  for (const Vec2 corner : {half, Vec2{-half.x, half.z}, -half, before}) {
    if (segments_cross(a, b, before, corner)) return -huge;
    least = std::min(least, std::sqrt(segment_distance_squared(corner, a, b)) - radius);
    before = corner;
  }
  return least;
}

void Blockers::put(std::uint32_t id, const Blocker& blocker) {
  if (id >= all_.size()) all_.resize(id + 1);
  all_[id] = blocker;
  tree_.insert(blocker.solid.box(), id);
}

bool Blockers::cover(const Walker& walker, Vec3 at) const {
  bool covered = false;
  each_near(walker, at, at,
            [&](const Blocker& one) { covered |= one.solid.clearance(flat(at)) < walker.radius; });
  return covered;
}

bool Blockers::stop(const Walker& walker, Vec3 from, Vec3 to) const {
  bool stopped = false;
  each_near(walker, from, to, [&](const Blocker& one) {
    stopped = stopped || leads_in(one.solid, walker, flat(from), flat(to));
  });
  return stopped;
}

float Blockers::free_share(const Walker& walker, Vec3 from, Vec3 to, Vec2& normal) const {
  constexpr int halvings = 22;
  float share = 1;
  each_near(walker, from, to, [&](const Blocker& one) {
    const auto point = [&](float at) { return mix(flat(from), flat(to), at); };
    if (!leads_in(one.solid, walker, flat(from), point(share))) return;
    float free = 0;
    for (int halving = 0; halving < halvings; ++halving) {
      const float middle = (free + share) / 2;
      (one.solid.clearance_along(flat(from), point(middle)) < walker.radius ? share : free) =
          middle;
    }
    share = free;
    one.solid.clearance(point(share), normal);
  });
  return share;
}

}  // namespace throng::nav
