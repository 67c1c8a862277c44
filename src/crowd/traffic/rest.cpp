#include "crowd/traffic/rest.hpp"

#include "crowd/traffic/priority.hpp"
#include "crowd/traffic/streams.hpp"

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
// Unless it joins a pack, it rests only within this many radii of its goal. One who goes back after
// a push has time to get nearer.
constexpr float near_enough = 0.5F;
// A gap of this many radii counts as touching.
constexpr float touching_gap = 0.5F;
// It stops this many radii from one who will not leave its goal. Any other counts as such after
// this many seconds without progress.
constexpr float beside_gap = 1;
constexpr float trying_time = 4;

bool touches_one_who_rests_there(const Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  Found found;
  return std::ranges::any_of(watched_by(traffic.space, index, found), [&](std::uint32_t near) {
    const HotAgent& other = traffic.store.hot[near];
    const float reach = (1 + touching_gap) * agent.radius + other.radius;
    return other.drive == Drive::coast && distance(other.place.at, agent.place.at) < reach &&
           traffic.routing.share_goal(agent, other);
  });
}

float covered_share(const Traffic& traffic, const HotAgent& agent, Vec2 centre, float radius,
                    float hole) {
  float covered = square(agent.radius) + square(hole);
  const ProximityGrid& grid = traffic.space.grid;
  grid.each_entry(centre, {radius, radius}, [&](std::uint32_t at) {
    if (grid.stands(at) && grid.is_solid_to(agent, at) &&
        length_squared(grid.centre_of(at) - centre) < square(radius)) {
      covered += square(grid.radius[at]);
    }
  });
  return covered / square(radius);
}

bool joins_resting_crowd(Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  if (agent.stuck_time < rest_delay) return false;
  if (!touches_one_who_rests_there(traffic, index)) {
    const float near = traffic.store.has_order(agent) ? near_enough : near_enough / 4;
    return agent.corner.onward == Vec2{} &&
           distance(agent.place.at, agent.corner.at) + agent.corner.run_on < near * agent.radius;
  }
  const Route& route = traffic.routing.route(agent);
  if (route.terms.pass_distance > 0) return false;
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
  float& pressed_for = traffic.progress[agent.handle].pressed_for;
  pressed_for = std::min(pressed_for + avoidance_period, agent.stuck_time);
  const float share = covered_share(traffic, agent, route.end.at, far, route.terms.stop_distance);
  const float needed = agent.has(flag::has_turn) ? 4.0F : in_sight ? 1.0F : 2.0F;
  return share * (1 + square(pressed_for / giving_in_time)) >= needed * full_share;
}

/// Whether it touches one who stands on its goal and will not make way.
bool is_beside_occupant(const Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  if (agent.corner.margin != 0 || agent.near_count == 0 || agent.has(flag::pursues | flag::has_via))
    return false;
  const ProximityGrid& grid = traffic.space.grid;
  if (agent.intent.distance > 2 * grid.widest_radius() + (2 + beside_gap) * agent.radius)
    return false;
  const Route& route = traffic.routing.route(agent);
  if (route.corner_kind != nav::CornerKind::end) return false;
  const float reach = (1 + beside_gap) * agent.radius;
  const float spared = std::max(route.stop_distance(), route.terms.pass_distance);
  const bool has_tried = traffic.progress[agent.handle].idle_time >= trying_time;
  bool found = false;
  grid.each_entry(agent.place.at, {reach, reach}, [&](std::uint32_t at) {
    const Vec2 centre{grid.x[at], grid.z[at]};
    if (distance(centre, route.stop_point()) + spared >=
        grid.radius[at] + (1 + near_enough) * agent.radius)
      return;
    if (distance(centre, agent.place.at) > grid.radius[at] + reach) return;
    if (grid.heading_x[at] != 0 || grid.heading_z[at] != 0 || grid.index[at] == index) return;
    if (grid.low[at] >= agent.y + agent.height || grid.high[at] <= agent.y) return;
    const float speed = length(Vec2{grid.velocity_x[at], grid.velocity_z[at]});
    if ((grid.layers[at] & agent.mask) == 0 || speed > agent.radius) return;
    // One who has been pushed there, or waits there, will leave.
    const HotAgent& other = traffic.store.hot[grid.index[at]];
    const Route& theirs = traffic.routing.route(other);
    const bool is_passing =
        theirs.has_corridor() &&
        distance(theirs.stop_point(), route.stop_point()) >= other.radius + agent.radius;
    if (is_passing && grid.rank[at] != huge) return;
    const auto priority = static_cast<float>(agent.priority);
    found |= has_tried || grid.rank[at] > priority ||
             (grid.rank[at] == priority && grid.bulk[at] >= square(giant_ratio) * agent.bulk());
  });
  return found;
}

}  // namespace

bool stands_in_pack(const Traffic& traffic, const HotAgent& agent) {
  const Route& route = traffic.routing.route(agent);
  if (route.has_slot() || route.terms.pass_distance > 0) return false;
  // The disc takes in its neighbours, without whom it would be alone.
  const float reach = distance(agent.place.at, route.end.at) + 3 * agent.radius;
  const float own_share = 2 * square(agent.radius / reach);
  return covered_share(traffic, agent, route.end.at, reach, route.terms.stop_distance) -
             own_share >=
         full_share / 3;
}

void look_at_traffic(Traffic& traffic, const Chunk& chunk) {
  for (const std::uint32_t index : chunk.updating) {
    HotAgent& agent = traffic.store.hot[index];
    agent.set(flag::in_crush, is_in_crush(traffic, index));
    if (agent.drive != Drive::path) continue;
    if (agent.has(flag::bottleneck_ahead)) agent.deferred |= deferred::at_bottleneck;
    keep_width(traffic, agent);
    if (agent.has(flag::around_blocker)) continue;
    if (joins_resting_crowd(traffic, index) || is_beside_occupant(traffic, index)) {
      agent.deferred |= deferred::at_goal;
    }
  }
}

}  // namespace throng::sim
