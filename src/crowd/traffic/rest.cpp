#include "crowd/traffic/rest.hpp"

#include "crowd/motion/right_of_way.hpp"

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
// One with a slot settles for a radius less for each second of stuck time. Only a pursuer, whose
// order never ends, settles for more than this many radii.
constexpr float most_slack = 3;
constexpr float formation_patience = 5;  // Seconds for each radius, in a formation.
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
           traffic.routing.rest_together(agent, other);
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
  if (agent.has(flag::marches) && agent.corner.onward == Vec2{}) {
    // Walls may have moved several slots to one spot.
    const float radii = std::min(near_enough + agent.stuck_time / formation_patience, most_slack);
    if (distance(agent.place.at, agent.corner.at) < radii * agent.radius) return true;
  }
  if (!touches_one_who_rests_there(traffic, index)) {
    const float near = traffic.store.has_order(agent) ? near_enough : near_enough / 4;
    return agent.corner.onward == Vec2{} &&
           distance(agent.place.at, agent.corner.at) + agent.corner.run_on < near * agent.radius;
  }
  const Route& route = traffic.routing.route(agent);
  const RouteTerms& terms = traffic.routing.terms(agent);
  if (terms.pass_distance > 0) return false;
  if (route.has_slot()) {
    // Others are in its slot, or so tight around it that this is as good.
    const float radii = std::min(agent.stuck_time, agent.has(flag::pursues) ? huge : most_slack);
    return distance(agent.place.at, route.slot) < radii * agent.radius;
  }
  if (route.only_waits != 0) return true;

  const float far = distance(agent.place.at, route.end.at);
  const bool in_sight = route.corner_kind == nav::CornerKind::end;
  // In a crush nobody gets to the very point, so whoever all but covers it is the first to rest.
  if (in_sight && far < terms.stop_distance + 1.25F * agent.radius) return true;
  float& pressed_for = traffic.progress[agent.handle].pressed_for;
  pressed_for = std::min(pressed_for + avoidance_period, agent.stuck_time);
  const float share = covered_share(traffic, agent, route.end.at, far, terms.stop_distance);
  const bool would_plug = agent.has(flag::has_turn) && traffic.store.has_order(agent);
  const float needed = would_plug ? 4.0F : in_sight ? 1.0F : 2.0F;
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
  const float spared =
      std::max(traffic.routing.stop_distance(agent), traffic.routing.terms(agent).pass_distance);
  const bool has_tried = traffic.progress[agent.handle].idle_time >= trying_time;
  bool found = false;
  each_agent_at(traffic.space, agent, agent.position(), beside_gap * agent.radius,
                [&](const HotAgent& other) {
                  const float covered = other.radius + (1 + near_enough) * agent.radius;
                  if (distance(other.place.at, route.stop_point()) + spared >= covered) return;
                  if (other.walks() || length(other.velocity) > agent.radius) return;
                  // One who has been pushed there, or waits there, will leave.
                  const Route& theirs = traffic.routing.route(other);
                  const bool is_passing =
                      theirs.has_corridor() && distance(theirs.stop_point(), route.stop_point()) >=
                                                   other.radius + agent.radius;
                  found |= !other.makes_way() ||
                           (!is_passing && (has_tried || keeps_line(other, agent)));
                });
  return found;
}

/// A vehicle cannot edge into its place between others. It stops once it would have to come round
/// again or is held up, if it is then near its slot or beside the pack at its goal.
bool parks_short(const Traffic& traffic, const HotAgent& agent) {
  const Vehicle& vehicle = traffic.motion.vehicles[agent.handle];
  if (vehicle.way.count != 1 || vehicle.way.stops == 0) return false;
  const float far = distance(agent.place.at, vehicle.way.points[0].at);
  float planned = 0;
  for (const Arc& arc : vehicle.rest()) planned += std::fabs(arc.length);
  const float turn_radius = traffic.store.cold_of(agent).settings.turn_radius;
  if (agent.stuck_time < rest_delay && planned < far + pi / 2 * turn_radius) return false;
  if (agent.has(flag::marches | flag::pursues))
    return far < turn_radius + most_slack * agent.radius;
  bool found = false;
  each_agent_at(traffic.space, agent, agent.position(), most_slack * agent.radius,
                [&](const HotAgent& other) {
                  found |= other.drive == Drive::coast && traffic.routing.share_goal(agent, other);
                });
  return found;
}

/// A vehicle passes by a near waypoint that it could get to only by a whole loop.
bool misses_waypoint(const Traffic& traffic, const HotAgent& agent) {
  const Route& route = traffic.routing.route(agent);
  const float turn_radius = traffic.store.cold_of(agent).settings.turn_radius;
  const Vec2 offset = route.end.at - agent.place.at;
  const RouteTerms& terms = traffic.routing.terms(agent);
  if (terms.pass_distance == 0 || route.corner_kind != nav::CornerKind::end ||
      agent.velocity == Vec2{} || length(offset) > turn_radius)
    return false;
  const Vec2 from_centre{dot(agent.facing, offset),
                         std::fabs(cross(agent.facing, offset)) - turn_radius};
  return from_centre.x < 0 || length(from_centre) < turn_radius - terms.pass_distance / 2;
}

}  // namespace

bool stands_in_pack(const Traffic& traffic, const HotAgent& agent) {
  const Route& route = traffic.routing.route(agent);
  const RouteTerms& terms = traffic.routing.terms(agent);
  if (route.has_slot() || terms.pass_distance > 0) return false;
  // The disc takes in its neighbours, without whom it would be alone.
  const float reach = distance(agent.place.at, route.end.at) + 3 * agent.radius;
  const float own_share = 2 * square(agent.radius / reach);
  return covered_share(traffic, agent, route.end.at, reach, terms.stop_distance) - own_share >=
         full_share / 3;
}

bool is_near_enough(Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  if (agent.has(flag::vehicle) && (parks_short(traffic, agent) || misses_waypoint(traffic, agent)))
    return true;
  return joins_resting_crowd(traffic, index) || is_beside_occupant(traffic, index);
}

}  // namespace throng::sim
