#include "crowd/orders/vantage.hpp"

#include "crowd/routing/mend.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Seconds between an agent's searches, and the nodes that each may take.
constexpr float search_period = 1;
constexpr std::uint32_t most_vantage_nodes = 512;
// Only a path of this many times the straight line is worth a search.
constexpr float least_detour = 1.25F;

const Engage* engage_of(const Orders& orders, const HotAgent& agent) {
  return std::get_if<Engage>(&orders.current(agent).kind);
}

bool covers(Orders& orders, const HotAgent& agent, nav::Place place, const HotAgent& target) {
  const Engage& engage = *engage_of(orders, agent);
  return distance(place.at, target.place.at) < engage.max_range &&
         engage.is_clear(orders, standing_at(orders.mesh, agent, place), target);
}

/// The search makes for the target, and so comes to the floor on this side of it first. Each
/// polygon offers its point nearest the target, which leaves the most room for others.
nav::Place search(Orders& orders, const HotAgent& agent, const HotAgent& target, float walk) {
  Routing& routing = orders.routing;
  routing.search_nearby(routing.rules(agent), agent.place, target.place, most_vantage_nodes);
  nav::Place best;
  routing.last_search().each_reached([&](nav::PolyIndex poly, float cost) {
    if (orders.mesh.poly(poly).side_count == 0) return;
    const nav::Place place{orders.mesh.clamp(poly, target.place.at), poly};
    const float whole =
        std::max(cost, distance(agent.place.at, place.at)) + distance(place.at, target.place.at);
    if (whole >= walk || !covers(orders, agent, place, target)) return;
    walk = whole;
    best = place;
  });
  return best;
}

bool is_seeking(const Orders& orders, const Pursuer& pursuer) {
  const HotAgent& agent = orders.store.agent(pursuer.handle);
  const Engage* engage = engage_of(orders, agent);
  // Where walls are all that sight knows, a clear line is also a straight walk.
  return engage != nullptr && (!engage->needs_sight || orders.danger.terrain().sees_over_edges()) &&
         pursuer.has_vantage == 0 && agent.on_floor() && orders.routing.route(agent).has_corridor();
}

}  // namespace

bool look_for_vantage(Orders& orders, Pursuer& pursuer, std::span<Pursuer> pack) {
  if (pursuer.vantage_in > 0 || !is_seeking(orders, pursuer)) return false;
  pursuer.vantage_in = search_period;
  Routing& routing = orders.routing;
  const HotAgent& agent = orders.store.agent(pursuer.handle);
  const HotAgent& target = orders.store.agent(pursuer.target.index);
  const float walk =
      routing.route(agent).is_whole() ? routing.path_left(agent) / least_detour : huge;
  if (walk <= distance(agent.place.at, target.place.at)) return false;

  const nav::Place vantage = search(orders, agent, target, walk);
  if (!vantage) return true;
  for (Pursuer& mate : pack) {
    HotAgent& other = orders.store.agent(mate.handle);
    if (!is_seeking(orders, mate) || !covers(orders, other, vantage, target) ||
        nav::raycast(orders.mesh, orders.space.rules(other), agent.place, other.place.at)
                .end.poly != other.place.poly) {
      continue;
    }
    mate.has_vantage = 1;
    move_goal(routing, other, vantage);
  }
  return true;
}

nav::Place follow_vantage(Orders& orders, const HotAgent& agent, Pursuer& pursuer) {
  const HotAgent& target = orders.store.agent(pursuer.target.index);
  const nav::Place goal = orders.routing.route(agent).goal;
  if (pursuer.has_vantage == 0 || !goal) return target.place;
  const nav::Place next = nav::slide(orders.mesh, orders.space.rules(agent), goal, target.place.at);
  if (next.poly != target.place.poly) {
    if (distance(next.at, goal.at) > agent.radius && covers(orders, agent, next, target))
      return next;
    if (covers(orders, agent, goal, target)) return goal;
  }
  pursuer.has_vantage = 0;
  return target.place;
}

}  // namespace throng::sim
