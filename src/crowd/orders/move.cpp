#include "crowd/orders/move.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/orders/orders.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

nav::Place locate_goal(const Orders& orders, const Move& move) {
  return nav::locate_any(orders.mesh, orders.mesh.to_local(move.goal),
                         orders.store.settings.placement_reach);
}

}  // namespace

Status Move::check() const {
  Check check;
  check.not_negative("stop_distance", stop_distance)
      .not_negative("max_length", max_length)
      .not_negative("pass_distance", pass_distance)
      .not_negative("a group's width", width)
      .point("the goal", goal);
  return check.status();
}

void Move::begin(Orders& orders, HotAgent& agent, nav::Place place) const {
  orders.routing.route(agent).goal =
      place ? place : find_goal(orders, agent, orders.mesh.to_local(goal));
  orders.routing.request_path(agent);
}

nav::Place find_goal(const Orders& orders, const HotAgent& agent, Vec3 point) {
  const nav::Mesh& mesh = orders.mesh;
  const nav::Place goal = nav::locate_any(mesh, point, orders.store.settings.placement_reach);
  if (goal) return goal;
  return nav::nearest_in_part(mesh, orders.space.rules(agent), point, mesh.part(agent.place.poly));
}

bool has_lost_goal(const Orders& orders, const HotAgent& agent) {
  const Move* move = orders.current(agent).as<Move>();
  return move != nullptr && !locate_goal(orders, *move);
}

bool goal_has_moved(const Orders& orders, const HotAgent& agent) {
  const Move* move = orders.current(agent).as<Move>();
  const nav::Place goal =
      move != nullptr && !agent.has(flag::marches) ? locate_goal(orders, *move) : nav::Place{};
  return goal && goal != orders.routing.route(agent).goal;
}

void choose_slot(Orders& orders, HotAgent& agent) {
  const Order& order = orders.current(agent);
  if (order.as<Move>() == nullptr) return;
  const Route& route = orders.routing.route(agent);
  const bool stops_there =
      orders.routing.terms(agent).stop_distance == 0 && !agent.has(flag::marches);
  const Vec2 slot = stops_there ? clear_of_walls(orders.space, agent, route.end) : route.end.at;
  orders.routing.set_slot(agent, slot != route.end.at ? slot : nowhere);
}

}  // namespace throng::sim
