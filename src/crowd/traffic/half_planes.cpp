#include "crowd/traffic/half_planes.hpp"

#include <optional>

namespace throng::sim {

namespace {

// Edges whose directions differ by less than this many radians are parallel.
constexpr float parallel_angle = 1e-5F;
// A half-plane that had to be relaxed gets this share of the top speed more, against rounding.
constexpr float relaxed_slack = 3e-4F;

/// The point nearest `wish` on the edge of the last half-plane, within the disc and the others.
std::optional<Vec2> nearest_on_edge(std::span<const HalfPlane> planes, float max_speed, Vec2 wish) {
  const HalfPlane& last = planes.back();
  if (std::fabs(last.least) > max_speed) return std::nullopt;
  const Vec2 foot = last.normal * last.least;
  const Vec2 along = right_of(last.normal);
  float high = std::sqrt(square(max_speed) - square(last.least));
  float low = -high;
  for (const HalfPlane& earlier : planes.first(planes.size() - 1)) {
    const float slope = dot(along, earlier.normal);
    const float lacking = earlier.least - dot(foot, earlier.normal);
    if (slope > parallel_angle) {
      low = std::max(low, lacking / slope);
    } else if (slope < -parallel_angle) {
      high = std::min(high, lacking / slope);
    } else if (lacking > parallel_angle * max_speed) {
      return std::nullopt;
    }
  }
  if (low > high) return std::nullopt;
  return foot + along * std::clamp(dot(wish, along), low, high);
}

/// The allowed velocity that goes furthest in a unit direction.
std::optional<Vec2> furthest_toward(std::span<const HalfPlane> planes, float max_speed,
                                    Vec2 direction) {
  std::optional<Vec2> best = direction * max_speed;
  const Vec2 far_away = direction * (max_speed / parallel_angle);
  for (std::size_t k = 0; k < planes.size() && best; ++k) {
    if (!planes[k].holds(*best)) best = nearest_on_edge(planes.first(k + 1), max_speed, far_away);
  }
  return best;
}

}  // namespace

Vec2 nearest_allowed(std::span<HalfPlane> planes, float max_speed, Vec2 wish) {
  Vec2 velocity = limit_length(wish, max_speed);
  for (std::size_t k = 0; k < planes.size(); ++k) {
    if (planes[k].holds(velocity)) continue;
    if (const auto on_edge = nearest_on_edge(planes.first(k + 1), max_speed, wish)) {
      velocity = *on_edge;
      continue;
    }
    velocity = furthest_toward(planes.first(k), max_speed, planes[k].normal).value_or(velocity);
    planes[k].least = dot(velocity, planes[k].normal) - relaxed_slack * max_speed;
  }
  return velocity;
}

}  // namespace throng::sim
