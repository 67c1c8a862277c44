// What an agent remembers between neighbour queries.
#pragma once

#include "crowd/store/agent.hpp"
#include "nav/walls.hpp"

namespace throng::sim {

/// In radii. Walls are found this far around a point, and again once the agent is this far from it.
inline constexpr float wall_range = 10;
inline constexpr float wall_refresh = 5;

/// It fills one cache line, with no padding.
struct alignas(64) Surroundings {
  /// The ends of the walls, nearest wall first, as offsets from `walls_centre` in `unit`s.
  using Column = std::array<std::int16_t, nav::Walls::capacity>;

  static float unit(const HotAgent& agent) { return agent.radius * (1.0F / 512); }

  bool has_stale_walls(const HotAgent& agent) const {
    return length_squared(agent.place.at - walls_centre) >= square(refresh_distance(agent));
  }
  void find_walls(const nav::Mesh& mesh, const nav::Rules& rules, const HotAgent& agent);
  void forget_walls() {
    walls_centre = {huge, huge};
    wall_count = 0;
  }

  nav::Segment wall(const HotAgent& agent, std::uint32_t k) const {
    const auto end = [&](const Column& x, const Column& z) {
      return walls_centre + Vec2{static_cast<float>(x[k]), static_cast<float>(z[k])} * unit(agent);
    };
    return {end(a_x, a_z), end(b_x, b_z)};
  }
  nav::Walls walls(const HotAgent& agent) const {
    nav::Walls all;
    for (; all.count < wall_count; ++all.count) all.segments[all.count] = wall(agent, all.count);
    return all;
  }

  Column a_x{};
  Column a_z{};
  Column b_x{};
  Column b_z{};
  Vec2 walls_centre{huge, huge};
  float search_range = huge;  ///< The gap within which it has about six neighbours.
  std::uint16_t wall_count = 0;
  std::uint16_t oncoming = 0;  ///< How many it last saw coming toward it.

 private:
  /// Only its list of walls keeps an oversize agent out of them, and that holds only a few.
  static float refresh_distance(const HotAgent& agent) {
    constexpr float oversize_refresh = 0.5F;
    return (agent.has(flag::oversize) ? oversize_refresh : wall_refresh) * agent.radius;
  }
};
static_assert(sizeof(Surroundings) == 64);

}  // namespace throng::sim
