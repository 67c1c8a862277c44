#include "crowd/orders/lifecycle.hpp"

#include "crowd/orders/march/membership.hpp"
#include "crowd/orders/reach.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/routing/coarse_route.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/traffic/blame.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/traffic/progress.hpp"
#include "crowd/traffic/rest.hpp"

namespace throng::sim {

namespace {

/// Drops the current order with all its legs, and makes the next one current.
void report_end(Orders& orders, HotAgent& agent, EventType how, const Cause& cause = {}) {
  const OrderId id = orders.current(agent).id;
  THRONG_ASSERT(id != 0);
  orders.store.report(agent, how, 0, cause);
  while (orders.current(agent).id == id) orders.queues.pop(agent.handle);
  orders.publish(agent);
}

bool has_lost_target(const Orders& orders, const HotAgent& agent) {
  const Pursuit* pursuit = orders.current(agent).as<Pursuit>();
  return pursuit != nullptr && !orders.store.contains(pursuit->target);
}

void start_afresh(Orders& orders, HotAgent& agent, nav::Place goal) {
  if (agent.has(flag::heeds_danger) && orders.danger.states[agent.handle].led == Lead::shelter) {
    end_lead(orders, agent);
  }
  drop_path(orders, agent);
  const Order& order = orders.current(agent);
  if (const Pursuit* pursuit = order.as<Pursuit>()) enlist(orders, agent, *pursuit);
  if (!agent.on_floor()) return;
  std::visit([&](const auto& kind) { kind.begin(orders, agent, goal); }, order.kind);
}

void retarget(Orders& orders, HotAgent& agent, nav::Place goal) {
  if (move_goal(orders.routing, agent, goal)) choose_slot(orders, agent);
}

/// A host that repeats an order, toward a moving point or the same target, keeps its path or its
/// place in the queue.
bool can_keep_path(const Orders& orders, const HotAgent& agent, const Order& next,
                   nav::Place goal) {
  const Order& order = orders.current(agent);
  const OrderTerms terms = next.terms();
  if (order.kind.index() != next.kind.index() || !agent.on_floor() || terms.max_length > 0 ||
      !terms.partial) {
    return false;
  }
  if (const Pursuit* pursuit = order.as<Pursuit>()) {
    return pursuit->target == next.as<Pursuit>()->target && agent.drive == Drive::path;
  }
  const Move* move = std::get_if<Move>(&order.kind);
  return move != nullptr && move->width == terms.route.width &&
         is_near_goal(orders.routing, agent, goal);
}

/// A way that has only just been shut ends no order yet, since it may soon open again.
bool waits_for_opening(Orders& orders, const HotAgent& agent) {
  constexpr double patience = 1;  // Seconds.
  if (!orders.routing.setbacks.has(agent.handle) ||
      orders.store.clock.time >= orders.routing.setbacks[agent.handle].shut_at + patience)
    return false;
  orders.routing.request_path(agent);
  return true;
}

void set_off(Orders& orders, HotAgent& agent) {
  Store& store = orders.store;
  store.change_state(agent, Transition::set_off);
  store.set_drive(agent, Drive::path);
  agent.avoidance = {1, 0};
  if (agent.has(flag::heeds_danger))
    orders.danger.states[agent.handle].review_at = store.clock.time;
}

}  // namespace

Status NoOrder::check() const { return fail(ErrorCode::bad_data, "an order is empty"); }

void NoOrder::begin(Orders& orders, HotAgent& agent, nav::Place /*goal*/) const {
  if (agent.has(flag::holds_post)) orders.routing.take_post(agent);
}

void give_order(Orders& orders, HotAgent& agent, std::span<const Order> legs, bool queue,
                nav::Place goal) {
  if (queue && orders.store.has_order(agent)) {
    lodge_orders(orders, agent, legs);
    return;
  }
  const bool keeps_path = !legs.empty() && can_keep_path(orders, agent, legs.front(), goal);
  if (orders.store.state(agent) != AgentState::planning) {
    agent.set(flag::had_arrived, !orders.store.has_order(agent) && agent.drive == Drive::coast &&
                                     orders.store.state(agent) == AgentState::arrived);
  }
  const Route& route = orders.routing.route(agent);
  const float shift = route.has_corridor() && goal ? distance(route.goal.at, goal.at) : huge;
  if (shift > 0) agent.set(flag::trails_goal, shift < agent.radius);
  while (orders.store.has_order(agent)) report_end(orders, agent, EventType::replaced);
  lodge_orders(orders, agent, legs);
  if (agent.has(flag::vehicle) && !keeps_path) orders.motion.vehicles[agent.handle].distrust_plan();
  orders.routing.route(agent).dead_ends = 0;
  if (orders.routing.setbacks.has(agent.handle)) orders.routing.setback(agent).shut_at = -huge;
  reset_progress(orders.traffic, agent);
  if (!keeps_path) {
    begin_order(orders, agent, goal);
  } else if (const Pursuit* pursuit = legs.front().as<Pursuit>()) {
    enlist(orders, agent, *pursuit);
  } else {
    retarget(orders, agent, goal);
  }
}

void lodge_orders(Orders& orders, HotAgent& agent, std::span<const Order> added) {
  orders.queues.append(agent.handle, added);
  orders.publish(agent);
  for (const Order& order : added) add_tactic(orders, agent, order);
}

void begin_order(Orders& orders, HotAgent& agent, nav::Place goal) {
  while (has_lost_target(orders, agent)) report_end(orders, agent, EventType::target_lost);
  const bool has_order = orders.store.has_order(agent);
  orders.store.change_state(agent, has_order ? Transition::needs_path : Transition::has_no_order);
  start_afresh(orders, agent, goal);
}

void replan(Orders& orders, HotAgent& agent) {
  if (orders.store.has_order(agent)) {
    begin_order(orders, agent);
  } else {
    start_afresh(orders, agent, {});
  }
}

void take_path(Orders& orders, const PathAnswer& answer, nav::Corridor corridor) {
  Store& store = orders.store;
  HotAgent& agent = store.agent(answer.handle);
  Route& route = orders.routing.route(agent);
  route.ticket = 0;
  const OrderTerms terms = orders.current(agent).terms();
  // A target that stands where no path leads may still be within reach of one.
  const bool is_short = answer.end != answer.goal && !(terms.route.order_stops != 0 &&
                                                       is_in_reach_from(orders, agent, answer.end));
  if (is_short && fall_out(orders, agent)) return;
  if (!terms.partial && (is_short || has_lost_goal(orders, agent))) {
    if (route.has_corridor() && waits_for_opening(orders, agent)) return;
    agent.set(flag::path_cut_short, false);
    end_order(orders, agent, EventType::blocked,
              explain_short_path(orders.traffic, agent, answer.end));
    return;
  }
  // A formation is measured as a whole, at its muster.
  if (terms.max_length > 0 && !agent.has(flag::marches) &&
      nav::corridor_length(orders.mesh, orders.space.filter_of(agent), corridor, agent.place.at,
                           answer.end.at) > terms.max_length) {
    end_order(orders, agent, EventType::too_far, {Reason::too_far});
    return;
  }
  const bool repeats = agent.has(flag::had_arrived) && !agent.has(flag::pursues) &&
                       distance(route.end.at, answer.end.at) < agent.radius;
  agent.set(flag::had_arrived, false);
  if (route.is_coarse != 0) reset_progress(orders.traffic, agent);
  orders.routing.take_corridor(agent, corridor, answer.end);
  choose_slot(orders, agent);
  note_new_path(orders.traffic, agent);
  check_link_wait(orders.traffic, agent);
  if (store.state(agent) == AgentState::planning) set_off(orders, agent);
  // One who rests may have to go back along it.
  if (!store.has_order(agent) && agent.drive == Drive::coast) store.wake(agent);
  // The goal may have moved since the search began.
  retarget(orders, agent, std::exchange(route.goal, answer.goal));
  if (repeats && route.ticket == 0 && stands_in_pack(orders.traffic, agent))
    reach_goal(orders, agent);
}

std::uint32_t set_off_early(Orders& orders, HotAgent& agent) {
  const Route& route = orders.routing.route(agent);
  const OrderTerms terms = orders.current(agent).terms();
  // These must know the whole way first: whether to go at all, or how to keep safe or together.
  if (orders.store.state(agent) != AgentState::planning || !terms.partial || terms.max_length > 0 ||
      agent.has(flag::heeds_danger | flag::marches | flag::vehicle))
    return 0;
  if (agent.has(flag::had_arrived) && distance(route.end.at, route.goal.at) < agent.radius)
    return 0;
  agent.set(flag::had_arrived, false);
  const std::uint32_t polygons = lay_coarse_route(orders.routing, agent);
  set_off(orders, agent);
  return polygons;
}

void reach_goal(Orders& orders, HotAgent& agent) {
  Store& store = orders.store;
  Route& route = orders.routing.route(agent);
  const Order& order = orders.current(agent);
  if (route.is_coarse != 0) return;
  // The goal has moved on, and the way there is still being sought.
  const bool is_move = order.as<Move>() != nullptr;
  if (!route.is_whole() && route.ticket != 0 && (is_move || agent.has(flag::path_cut_short)))
    return;
  if (!route.is_whole() && is_move && waits_for_opening(orders, agent)) return;
  if (agent.has(flag::pursues)) return reach_slot(orders, agent);

  if (passes_lane_point(orders, agent)) return;

  const Cause shortfall = shortfall_of(orders, agent);
  const bool whole =
      route.is_whole() && !has_lost_goal(orders, agent) && shortfall.reason == Reason::none;
  const bool is_round = order.as<Round>() != nullptr;
  if (orders.routing.terms(agent).pass_distance > 0 && (whole || !is_round))
    return begin_next_leg(orders, agent);

  come_to_rest(orders, agent);
  stand_in_slot(orders, agent);
  if (order.id == 0) {
    // One that is back from a shelter keeps its place, since others may yet pass on their way back.
    if (store.state(agent) == AgentState::idle && !agent.has(flag::holds_post | flag::heeds_danger))
      route.corridor.size = 0;
    return;
  }
  if (whole) {
    store.change_state(agent, Transition::arrived);
  } else {
    note_nearest(orders, agent);
    if (shortfall.reason != Reason::none) store.set_cause(agent, shortfall);
  }
  if (is_round) return begin_pause(orders, agent, !whole);
  route.ticket = 0;
  if (whole && order.as<GoHome>() != nullptr) {
    end_order(orders, agent, EventType::too_far, {Reason::leash});
  } else {
    end_order(orders, agent, whole ? EventType::arrived : EventType::nearest, store.cause(agent));
  }
}

void begin_next_leg(Orders& orders, HotAgent& agent) {
  if (orders.current(agent).as<Round>() != nullptr) {
    orders.queues.rotate(agent.handle);
    orders.pauses.remove(agent.handle);
  } else {
    orders.queues.pop(agent.handle);
  }
  orders.publish(agent);
  orders.routing.route(agent).dead_ends = 0;
  reset_progress(orders.traffic, agent);
  begin_order(orders, agent);
}

void give_up(Orders& orders, HotAgent& agent, const Cause& cause) {
  if (orders.current(agent).as<Round>() == nullptr) {
    return end_order(orders, agent, EventType::blocked, cause);
  }
  drop_path(orders, agent);
  orders.store.change_state(agent, Transition::must_wait);
  orders.store.set_cause(agent, cause);
  begin_pause(orders, agent, true);
}

void note_nearest(Orders& orders, const HotAgent& agent) {
  Store& store = orders.store;
  if (store.state(agent) == AgentState::nearest) return;
  store.change_state(agent, Transition::came_nearest);
  store.set_cause(agent,
                  explain_short_path(orders.traffic, agent, orders.routing.route(agent).end));
}

void come_to_rest(Orders& orders, HotAgent& agent) {
  Route& route = orders.routing.route(agent);
  orders.store.set_drive(agent, Drive::coast);
  agent.drop_via();
  route.rest_distance = distance(agent.place.at, route.stop_point());
}

void drop_path(Orders& orders, HotAgent& agent) {
  orders.routing.clear_route(agent);
  orders.traffic.release(agent);
  if (agent.on_floor()) orders.store.set_drive(agent, Drive::coast);
}

void end_order(Orders& orders, HotAgent& agent, EventType how, const Cause& cause) {
  Store& store = orders.store;
  Cause told = cause;
  told.seconds = cause.reason != Reason::none ? store.cause(agent).seconds : 0;
  const bool is_home = how == EventType::too_far && orders.current(agent).as<GoHome>() != nullptr;
  report_end(orders, agent, how, told);
  orders.routing.route(agent).dead_ends = 0;
  reset_progress(orders.traffic, agent);
  if (store.has_order(agent) || how == EventType::target_lost) {
    begin_order(orders, agent);
  } else if (how != EventType::arrived && how != EventType::nearest) {
    const bool is_leashed = cause.reason == Reason::leash;
    store.change_state(agent, is_leashed ? Transition::leash_ran_out : Transition::gave_up);
    if (!is_home) drop_path(orders, agent);
    store.set_cause(agent, told, told.seconds);
  }
}

}  // namespace throng::sim
