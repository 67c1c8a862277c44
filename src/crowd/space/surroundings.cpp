#include "crowd/space/surroundings.hpp"

namespace throng::sim {

namespace {

// Walls are found around a point ahead, so that they last longer. At top speed it lies at this
// share of the distance at which they are found again.
constexpr float lead_share = 0.8F;
// A wall is kept for this many radii to each side of its nearest point, which 16 bits can hold.
constexpr float kept_length = 48;

/// Far from the origin, rounding can take a small agent's walls beyond 16 bits.
std::int16_t nearest_whole(float value) {
  constexpr float most = 32767;
  return static_cast<std::int16_t>(std::clamp(value + std::copysign(0.5F, value), -most, most));
}

}  // namespace

void Surroundings::find_walls(const nav::Mesh& mesh, const nav::Rules& rules,
                              const HotAgent& agent) {
  const Vec2 pace = limit_length(agent.velocity * (1 / std::max(agent.max_speed, 1e-6F)), 1);
  walls_centre = agent.place.at + pace * (lead_share * refresh_distance(agent));
  nav::Walls found;
  nav::find_walls(mesh, rules, {walls_centre, agent.place.poly}, wall_range * agent.radius, found);
  wall_count = static_cast<std::uint16_t>(found.count);
  const float longest = kept_length * agent.radius;
  const float per_unit = 1 / unit(agent);
  for (std::uint32_t k = 0; k < found.count; ++k) {
    Vec2 a = found.segments[k].a - walls_centre;
    Vec2 b = found.segments[k].b - walls_centre;
    if (length_squared(b - a) > square(longest)) {
      const Vec2 nearest = nearest_on_segment({}, a, b);
      a = nearest + limit_length(a - nearest, longest);
      b = nearest + limit_length(b - nearest, longest);
    }
    a_x[k] = nearest_whole(a.x * per_unit);
    a_z[k] = nearest_whole(a.z * per_unit);
    b_x[k] = nearest_whole(b.x * per_unit);
    b_z[k] = nearest_whole(b.z * per_unit);
  }
}

}  // namespace throng::sim
