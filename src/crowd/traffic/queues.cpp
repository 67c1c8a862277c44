#include "crowd/traffic/queues.hpp"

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
// The same for each who queues at a link.
constexpr float link_cost = 3;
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

float cost_of_one(const HotAgent& agent, const nav::Edge& portal) {
  if (portal.a == portal.b) return link_cost * agent.radius;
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
    const bool to_link = traffic.mesh.poly(corridor[index - 1]).shape == nav::Shape::link;
    if (traffic.mesh.poly(corridor[index]).narrowest == huge && !to_link) continue;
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

void charge_waiting(Traffic& traffic, const HotAgent& agent) {
  const Route& route = traffic.routing.route(agent);
  // A crowd around its own target is no queue.
  if (agent.has(flag::pursues) && route.corner_kind == nav::CornerKind::end &&
      distance(agent.place.at, route.end.at) < jam_reach * agent.radius) {
    return;
  }
  const float ahead = charge_jam(traffic, agent);
  float& calm = traffic.progress[agent.handle].calm_time;
  calm -= census_period;
  // A third of them at a time, so that the cost falls before all have left.
  if (ahead > back_of_queue * agent.radius && calm <= 0 && traffic.store.has_order(agent) &&
      scramble(agent.handle + std::uint64_t{traffic.store.clock.steps} * 7919) % 3 == 0) {
    calm = calm_time + agent.stuck_time;
    traffic.routing.request_path(agent);
  }
}

bool is_queueing(const Traffic& traffic, const HotAgent& agent) {
  if (agent.drive != Drive::path || !agent.has(flag::goes_around) || agent.max_speed == 0)
    return false;
  if (agent.has(flag::paused | flag::knocked)) return false;
  if (agent.has(flag::waits)) return true;
  const bool at_link = traffic.routing.route(agent).corner_kind == nav::CornerKind::link;
  return agent.stuck_time >= (at_link ? crush_time : jam_time);
}

}  // namespace

void weigh_queues(Traffic& traffic) {
  if (!traffic.store.clock.is_due(census_period, 0.5F)) return;
  Routing& routing = traffic.routing;
  const bool had_costs = !routing.congestion.costs().empty();
  routing.congestion.fade(census_period, fading);
  for (const HotAgent& agent : traffic.store.hot) {
    if (agent.drive == Drive::coast && agent.awake_steps == 0 && !agent.has(flag::immovable)) {
      charge_standing(traffic, agent);
    } else if (is_queueing(traffic, agent)) {
      charge_waiting(traffic, agent);
    }
  }
  routing.congestion.merge(least_cost * traffic.mesh.def().agent_height);
  if (had_costs || !routing.congestion.costs().empty()) routing.queue.outdate_searches();
}

}  // namespace throng::sim
