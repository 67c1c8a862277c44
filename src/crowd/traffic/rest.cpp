#include "crowd/traffic/rest.hpp"

namespace throng::sim {

namespace {

// Seconds of stuck time after which an agent may rest short of its goal.
constexpr float rest_delay = 0.4F;
// It rests when resting agents cover this share of the disc between it and the goal. Touching one
// is not enough: then a queue would rest where it stands, and plug a door. Walls can make the share
// impossible, so it is halved once the agent has pressed against them for `giving_in_time` seconds,
// and goes on falling. It is doubled for one who cannot yet see the goal, and doubled again for one
// who would plug a narrow passage.
constexpr float full_share = 0.55F;
constexpr float giving_in_time = 5;
// One with a slot settles for a radius less for each second of stuck time, or in a
// formation for each so many.
constexpr float formation_patience = 5;
// A gap of this many radii counts as touching.
constexpr float touching_gap = 0.5F;

bool touches_one_who_rests_there(const Traffic& traffic, std::uint32_t index, const Route& route) {
  const HotAgent& agent = traffic.store.hot[index];
  Found near;
  find_near(traffic.space.grid, agent, index, touching_gap * agent.radius, most_contacts, near);
  return std::any_of(
      near.indices.begin(), near.indices.begin() + near.count, [&](std::uint32_t other_index) {
        const HotAgent& other = traffic.store.hot[other_index];
        const float radii = agent.radius + other.radius;
        if (other.drive != Drive::coast) return false;
        const Route& other_route = traffic.routing.route(other);
        return other_route.corridor.size != 0 && distance(other_route.end.at, route.end.at) < radii;
      });
}

float covered_share(const Traffic& traffic, const HotAgent& agent, Vec2 centre, float radius,
                    float hole) {
  float covered = square(agent.radius) + square(hole);
  const ProximityGrid& grid = traffic.space.grid;
  grid.each_entry(centre, {radius, radius}, [&](std::uint32_t at) {
    const bool rests = grid.heading_x[at] == 0 && grid.heading_z[at] == 0;
    if (rests && length_squared(Vec2{grid.x[at], grid.z[at]} - centre) < square(radius) &&
        grid.low[at] < agent.y + agent.height && grid.high[at] > agent.y) {
      covered += square(grid.radius[at]);
    }
  });
  return covered / square(radius);
}

bool joins_resting_crowd(Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  const Route& route = traffic.routing.route(agent);
  const float pressed_for = std::exchange(traffic.pressed_for[agent.handle], 0.0F);
  if (agent.stuck_time < rest_delay || route.terms.pass_distance > 0) return false;
  if (route.has_slot()) {
    // Others are in its slot, or so tight around it that this is as good.
    const float patient = route.terms.in_formation != 0 ? formation_patience : 1;
    return distance(agent.place.at, route.slot) <
           agent.radius * std::min(agent.stuck_time / patient, 3.0F);
  }
  const float far = distance(agent.place.at, route.end.at);
  const bool in_sight = route.corner_kind == nav::CornerKind::end;
  // In a crush nobody gets to the very point, so whoever all but covers it is the first to rest.
  if (in_sight && far < route.terms.stop_distance + 1.25F * agent.radius) return true;
  if (!touches_one_who_rests_there(traffic, index, route)) return false;
  traffic.pressed_for[agent.handle] = pressed_for + avoidance_period;
  const float share = covered_share(traffic, agent, route.end.at, far, route.terms.stop_distance);
  const float needed = agent.has(flag::has_turn) ? 4.0F : in_sight ? 1.0F : 2.0F;
  return share * (1 + square(pressed_for / giving_in_time)) >= needed * full_share;
}

}  // namespace

void look_at_traffic(Traffic& traffic, const Chunk& chunk) {
  for (const std::uint32_t index : chunk.updating) {
    HotAgent& agent = traffic.store.hot[index];
    if (agent.drive != Drive::path) continue;
    if (agent.has(flag::bottleneck_ahead | flag::makes_way))
      agent.deferred |= deferred::at_bottleneck;
    if (!agent.has(flag::corner_overridden) && joins_resting_crowd(traffic, index)) {
      agent.deferred |= deferred::at_goal;
    }
  }
}

}  // namespace throng::sim
