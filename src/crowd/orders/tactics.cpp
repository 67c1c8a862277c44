#include "crowd/orders/tactics.hpp"

namespace throng::sim {

namespace {

// Seconds between an agent's plans.
constexpr float plan_period = 0.3F;

template <class Kind>
concept Leads = requires {
  &Kind::lead;
};

bool is_pending(const Orders& orders, const Tactic& tactic) {
  if (!orders.store.contains(tactic.agent)) return false;
  bool found = false;
  orders.queues.each(tactic.agent.index,
                     [&](const Order& order) { found = found || order.id == tactic.order; });
  return found;
}

bool lead(Orders& orders, Tactic& tactic) {
  HotAgent& agent = orders.store.agent(tactic.agent.index);
  const Order& order = orders.current(agent);
  if (order.id != tactic.order || orders.danger.states[agent.handle].order != tactic.order ||
      !agent.on_floor()) {
    return true;
  }
  return std::visit(
      [&]<class Kind>(const Kind& kind) {
        if constexpr (Leads<Kind>) return kind.lead(orders, agent, tactic);
        return true;
      },
      order.kind);
}

}  // namespace

void add_tactic(Orders& orders, HotAgent& agent, const Order& order) {
  if (!std::visit([]<class Kind>(const Kind&) { return Leads<Kind>; }, order.kind)) return;
  orders.danger.heed(agent);
  orders.tactics.push_back({order.id, orders.store.id_of(agent)});
}

void lead_tactics(Orders& orders) {
  std::erase_if(orders.tactics, [&](const Tactic& tactic) { return !is_pending(orders, tactic); });
  serve_in_turn(count_of(orders.tactics), orders.tactic_cursor,
                [&](std::uint32_t index) { return lead(orders, orders.tactics[index]); });
}

PlanTurn take_plan_turn(Orders& orders, DangerState& state) {
  const double time = orders.store.clock.time;
  if (time < state.review_at) return PlanTurn::not_due;
  if (orders.danger.credit <= 0) return PlanTurn::waits_for_credit;
  state.review_at = time + plan_period;
  return PlanTurn::now;
}

bool walk_route(Orders& orders, HotAgent& agent, Lead lead) {
  Danger& danger = orders.danger;
  DangerState& state = danger.states[agent.handle];
  const PathOverride* route = danger.route_of(agent);
  if (route != nullptr && route->on_last_leg() && state.ends_at_link == 0 &&
      danger.distance_to(*route, agent) <
          route_end_reach + danger.cells(1.5F * danger.space.excess(agent.radius))) {
    PathOverrides::end(agent, flag::around_danger);
    state.review_at = orders.store.clock.time;
  }
  state.led = lead;
  state.dodge = {};
  const bool moves = agent.has(flag::around_danger);
  const Drive drive = moves ? Drive::velocity : Drive::coast;
  if (agent.drive != drive) orders.store.set_drive(agent, drive);
  return moves;
}

void end_lead(Orders& orders, HotAgent& agent) {
  if (!agent.has(flag::heeds_danger)) return;
  PathOverrides::end(agent, flag::around_danger);
  DangerState& state = orders.danger.states[agent.handle];
  state.led = Lead::nothing;
  state.pace = 1;
  state.review_at = orders.store.clock.time;
}

}  // namespace throng::sim
