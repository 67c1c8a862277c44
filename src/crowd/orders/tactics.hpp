// Serving the orders that steer by searches over the influence map.
//
// Such an order has `bool lead(orders, agent, tactic)`, which is called on every step while it is
// current. That returns false if the agent has to wait for the searches' credit.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// A threat that slows for a turn still counts at this share of its speed in the plan before.
inline constexpr float speed_memory = 0.9F;
/// An agent is safe from what needs this many seconds to reach it.
inline constexpr float safe_time = 6;
/// In cells: the widest gap that is wanted unless an order says so, which bounds a search.
inline constexpr float widest_gap = 48;
/// In cells: an agent this near the end of its route is there.
inline constexpr float route_end_reach = 0.3F;

/// Lists an order that has been lodged, if it has `lead`.
void add_tactic(Orders& orders, HotAgent& agent, const Order& order);

/// Drops the tactics whose order has ended, and leads the agents of those whose order is current.
void lead_tactics(Orders& orders);

enum class PlanTurn { not_due, now, waits_for_credit };
/// Whether the agent may search in this step.
PlanTurn take_plan_turn(Orders& orders, DangerState& state);

/// Has the agent's route move it, and returns whether it has one. With none it stands.
bool walk_route(Orders& orders, HotAgent& agent, Lead lead);
/// Whether such routes move the agent, in place of its corridor.
inline bool is_led(const Orders& orders, const HotAgent& agent) {
  return agent.has(flag::heeds_danger) && orders.danger.states[agent.handle].led != Lead::nothing;
}
/// Ends that. The caller begins its order again.
void end_lead(Orders& orders, HotAgent& agent);

}  // namespace throng::sim
