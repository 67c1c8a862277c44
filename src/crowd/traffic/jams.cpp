#include "crowd/traffic/jams.hpp"

namespace throng::sim {

namespace {

// Seconds between counts of who is stuck.
constexpr float census_period = 1;
// One with this many seconds of stuck time is in a jam.
constexpr float jam_time = 2;
// The jam is put down to the narrowest portal within this many radii and polygons ahead.
constexpr float jam_reach = 40;
constexpr std::uint32_t jam_polygons = 8;
// Each in the jam adds this many of its radii to the cost of a portal that fits one at a time. That
// is well under the true wait, or too many would leave at once and jam the other door.
constexpr float jam_cost = 1.2F;
// One who stands in a portal, or this near it, counts as this many if that is at most
// `narrow_portal` wide.
constexpr float standing_weight = 5;
constexpr float standing_reach = 1.5F;
constexpr float narrow_portal = 6;
// Costs fade by this share in each census, so that a door that was just jammed stays unpopular.
constexpr float fading = 0.25F;
// A cost below this many of the mesh's agent heights has faded away.
constexpr float least_cost = 0.02F;
// Those further back than this many radii look for another way, and then keep to it for so long
// plus their stuck time, so that each change of mind comes later than the last.
constexpr float back_of_queue = 5;
constexpr float calm_time = 8;
// One who has not moved by its radius in this many seconds gives up, unless others within this many
// radii are walking on.
constexpr float queue_reach = 30;
constexpr float hopeless_time = 15;

float cost_of_one(const HotAgent& agent, const nav::Edge& portal) {
  return jam_cost * agent.radius / (1 + distance(portal.a, portal.b) / (2 * agent.radius));
}

/// Returns how far ahead the portal lies, or 0 if there is none.
float charge_jam(Traffic& traffic, const HotAgent& agent) {
  const nav::Corridor corridor = traffic.routing.corridor(agent);
  const nav::Edge* narrowest = nullptr;
  std::uint64_t key = 0;
  for (std::uint32_t index = count_of(corridor);
       index-- > 1 && corridor.size() - index <= jam_polygons;) {
    const nav::Edge* portal = nav::find_portal(traffic.mesh, corridor[index], corridor[index - 1]);
    if (portal == nullptr || segment_distance_squared(agent.place.at, portal->a, portal->b) >
                                 square(jam_reach * agent.radius)) {
      break;
    }
    // A crush in the open is no fault of any portal.
    if (traffic.mesh.poly(corridor[index]).narrowest == huge) continue;
    if (narrowest == nullptr ||
        distance(portal->a, portal->b) < distance(narrowest->a, narrowest->b)) {
      narrowest = portal;
      key = nav::CongestionCost::key_of(corridor[index], corridor[index - 1]);
    }
  }
  if (narrowest == nullptr) return 0;
  traffic.routing.congestion.add({key, fading * cost_of_one(agent, *narrowest)});
  return std::sqrt(segment_distance_squared(agent.place.at, narrowest->a, narrowest->b));
}

void charge_standing(Traffic& traffic, const HotAgent& agent) {
  const float widest = narrow_portal * agent.radius;
  if (traffic.mesh.poly(agent.place.poly).narrowest > widest) return;
  for (const nav::Edge& side : traffic.mesh.sides(agent.place.poly)) {
    if (side.neighbour == none || length_squared(side.b - side.a) > widest * widest ||
        segment_distance_squared(agent.place.at, side.a, side.b) >
            square(standing_reach * agent.radius)) {
      continue;
    }
    traffic.routing.congestion.add(
        {nav::CongestionCost::key_of(agent.place.poly, side.neighbour),
         fading * standing_weight * cost_of_one(agent, side) * std::min(agent.mass, 20.0F)});
  }
}

/// Whether somebody near it is getting on.
bool is_in_moving_queue(const Traffic& traffic, const HotAgent& agent) {
  const ProximityGrid& grid = traffic.space.grid;
  const float reach = queue_reach * agent.radius;
  bool moves = false;
  grid.each_entry(agent.place.at, {reach, reach}, [&](std::uint32_t at) {
    const Vec2 heading{grid.heading_x[at], grid.heading_z[at]};
    moves |= dot(heading, {grid.velocity_x[at], grid.velocity_z[at]}) > 0.4F * agent.max_speed &&
             length_squared(Vec2{grid.x[at], grid.z[at]} - agent.place.at) < reach * reach &&
             grid.low[at] < agent.y + agent.height && grid.high[at] > agent.y;
  });
  return moves;
}

StuckAgent record_of(const Traffic& traffic, const HotAgent& agent) {
  const auto found = std::ranges::lower_bound(traffic.stuck, agent.handle, {}, &StuckAgent::handle);
  StuckAgent stuck = found != traffic.stuck.end() && found->handle == agent.handle
                         ? *found
                         : StuckAgent{agent.handle};
  if (stuck.seconds == 0 || distance(stuck.at, agent.place.at) > agent.radius ||
      (stuck.seconds > hopeless_time / 2 && is_in_moving_queue(traffic, agent))) {
    stuck.at = agent.place.at;
    stuck.seconds = 0;
  }
  stuck.seconds += census_period;
  return stuck;
}

/// Returns whether it should give up.
bool look_at_stuck(Traffic& traffic, const HotAgent& agent) {
  const Route& route = traffic.routing.route(agent);
  StuckAgent stuck = record_of(traffic, agent);
  if (stuck.seconds >= hopeless_time && !agent.has(flag::pursues)) return true;
  // A crowd around its own goal is no jam.
  const bool near_goal = distance(agent.place.at, route.end.at) < jam_reach * agent.radius &&
                         route.corner_kind == nav::CornerKind::end && agent.has(flag::pursues);
  const float ahead = near_goal ? 0 : charge_jam(traffic, agent);
  stuck.calm_seconds -= census_period;
  // A third of them at a time, so that the jam's cost falls before all have left it.
  if (ahead > back_of_queue * agent.radius && stuck.calm_seconds <= 0 &&
      traffic.store.has_order(agent) &&
      scramble(agent.handle + std::uint64_t{traffic.store.clock.steps} * 7919) % 3 == 0) {
    stuck.calm_seconds = calm_time + agent.stuck_time;
    traffic.routing.request_path(agent);
  }
  traffic.next_stuck.push_back(stuck);
  return false;
}

}  // namespace

bool begin_census(Traffic& traffic) {
  if (!traffic.store.clock.is_due(census_period, 0.5F)) return false;
  Routing& routing = traffic.routing;
  if (!routing.congestion.costs().empty()) routing.queue.outdate_searches();
  routing.congestion.fade(census_period, fading);
  traffic.next_stuck.clear();
  return true;
}

bool count_in_census(Traffic& traffic, const HotAgent& agent) {
  if (agent.drive == Drive::coast && agent.awake_steps == 0 && !agent.has(flag::immovable)) {
    charge_standing(traffic, agent);
  }
  const bool jammed = agent.drive == Drive::path && agent.has(flag::goes_around) && agent.walks() &&
                      agent.stuck_time >= jam_time && agent.max_speed > 0 &&
                      !agent.has(flag::makes_way);
  return jammed && look_at_stuck(traffic, agent);
}

void end_census(Traffic& traffic) {
  traffic.stuck.swap(traffic.next_stuck);
  std::ranges::sort(traffic.stuck, {}, &StuckAgent::handle);
  Routing& routing = traffic.routing;
  routing.congestion.merge(least_cost * traffic.mesh.def().agent_height);
  if (!routing.congestion.costs().empty()) routing.queue.outdate_searches();
}

}  // namespace throng::sim
