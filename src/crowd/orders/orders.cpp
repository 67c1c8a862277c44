#include "crowd/orders/orders.hpp"

namespace throng::sim {

namespace {

// An agent brakes for no waypoint that is more than this many ahead.
constexpr int most_legs_foreseen = 64;

/// `RouteTerms::run_on` for an agent that passes `goal`.
float run_on_past(const Orders& orders, const HotAgent& agent, Vec2 goal) {
  float least = huge;
  float walked = 0;
  int legs = 0;
  float pass_distance = 0;
  Vec2 inbound;
  orders.queues.each_waiting(agent.handle, [&](const Order& order) {
    const Move* leg = order.as<Move>();
    if (leg == nullptr) return false;
    const Vec2 offset = flat(leg->goal) - std::exchange(goal, flat(leg->goal));
    const Vec2 onward = unit_or(offset, inbound);
    if (legs > 0) least = std::min(least, walked + run_on_at_turn(pass_distance, inbound, onward));
    walked += length(offset);
    inbound = onward;
    pass_distance = leg->pass_distance;
    if (pass_distance == 0) least = std::min(least, walked - leg->stop_distance);
    return pass_distance > 0 && walked < least && ++legs < most_legs_foreseen;
  });
  // Above zero, which tells a waypoint from a stop.
  return std::max(least, orders.mesh.tolerance());
}

}  // namespace

RouteTerms Orders::route_terms(const HotAgent& agent) const {
  RouteTerms terms = current(agent).terms().route;
  const Move* move = current(agent).as<Move>();
  const Order* next = queues.next(agent.handle);
  const bool pauses_there = current(agent).as<Round>() != nullptr && terms.pass_distance == 0;
  if (move == nullptr || next == nullptr || next->as<Move>() == nullptr || pauses_there)
    return terms;
  terms.next_goal = flat(mesh.to_local(next->as<Move>()->goal));
  if (terms.pass_distance > 0) terms.run_on = run_on_past(*this, agent, flat(move->goal));
  return terms;
}

}  // namespace throng::sim
