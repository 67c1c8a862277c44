#include "crowd/orders/outcomes.hpp"

#include "crowd/motion/knocks.hpp"
#include "crowd/orders/control.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/march/membership.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/routing/blockers.hpp"
#include "crowd/routing/coarse_route.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/routing/review.hpp"
#include "crowd/traffic/blame.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/traffic/meetings.hpp"
#include "crowd/traffic/passages.hpp"
#include "crowd/traffic/progress.hpp"

namespace throng::sim {

namespace {

void act_on_dead_end(Orders& orders, HotAgent& agent, const DeadEnd& dead_end) {
  // The agent looks for another link, or waits at this one.
  if (dead_end.kind == DeadEnd::goal_covered &&
      shut_next_link(orders.traffic, agent, dead_end.blockage.index))
    return;
  if (dead_end.kind == DeadEnd::goal_covered ? passes_lane_point(orders, agent)
                                             : fall_out(orders, agent))
    return;
  const Order& order = orders.current(agent);
  const bool sealed = dead_end.kind == DeadEnd::sealed && order.as<Move>() != nullptr;
  if (sealed || !order.terms().partial) {
    give_up(orders, agent, blame_blocker(orders.traffic, agent, dead_end.blockage.before));
  } else {
    cut_short(orders.routing, agent, dead_end.blockage.before, dead_end.blockage.index);
  }
}

void act_on_deferred(Orders& orders, HotAgent& agent) {
  const std::uint8_t found = std::exchange(agent.deferred, 0);
  const auto has = [found](std::uint8_t item) { return (found & item) != 0; };
  if (has(deferred::corridor_full)) make_corridor_room(orders.routing, agent);
  if (has(deferred::hit_wall)) {
    orders.store.report(agent, EventType::hit_wall);
    stop_knock(orders, agent);
  }
  if (has(deferred::corridor_lost)) {
    replan(orders, agent);
  } else if (has(deferred::at_link)) {
    queue_at_link(orders.traffic, agent);
  } else if (has(deferred::at_goal)) {
    reach_goal(orders, agent);
  } else if (has(deferred::displaced) && !is_led(orders, agent)) {
    orders.store.set_drive(agent, Drive::path);
    reset_progress(orders.traffic, agent);
  } else if (has(deferred::at_bottleneck) && agent.drive == Drive::path && agent.walks()) {
    if (!agent.has(flag::around_blocker)) renew_claim(orders.traffic, agent);
  }
}

void advance_knocks(Orders& orders) {
  // From the back, since the last takes the place of one that ends.
  for (std::uint32_t index = orders.motion.knocks.size(); index-- > 0;) {
    Knock& knock = orders.motion.knocks.all()[index];
    if (run_down(knock, orders.store.clock.dt))
      stop_knock(orders, orders.store.agent(knock.handle));
  }
}

}  // namespace

void act_on_progress(Orders& orders) {
  Store& store = orders.store;
  Traffic& traffic = orders.traffic;
  traffic.explained.reset();
  const std::uint32_t count = count_of(store.cold);
  serve_over(progress_period, store.clock.dt, count, traffic.progress_cursor, [&](auto handle) {
    if (const std::uint32_t soon = std::min(handle + 4, count - 1); store.is_used(soon))
      prefetch_ahead(std::span(store.hot), store.cold[soon].index, 0);
    if (!store.is_used(handle)) return;
    HotAgent& agent = store.agent(handle);
    if (agent.drive == Drive::coast) return;
    if (const Route& route = orders.routing.route(agent); route.is_coarse != 0) {
      if (agent.drive == Drive::path && route.goal) lay_coarse_route(orders.routing, agent);
      return;
    }
    review_if_due(orders.routing, agent);
    avoid_shut_link(traffic, agent);
    settle_meeting(traffic, agent);
    if (!check_progress(traffic, agent)) return;
    if (store.has_order(agent)) {
      give_up(orders, agent, find_hindrance(traffic, agent).cause);
    } else {
      reach_goal(orders, agent);
    }
  });
}

void act_on_overrides(Orders& orders) {
  Routing& routing = orders.routing;
  orders.space.immovables.update(orders.store);
  routing.overrides.update(orders.store, [&](HotAgent& agent, PathOverride& path) {
    if (agent.has(flag::around_danger)) return;
    advance_override(routing, agent, path);
    if (is_way_around_over(routing, agent, path) ||
        (path.lets_by && has_let_by(orders.traffic, agent, path))) {
      PathOverrides::end(agent, flag::around_blocker);
      orders.traffic.release(agent);
      if (orders.store.has_order(agent)) {
        replan(orders, agent);
      } else {
        routing.request_path(agent);
      }
    }
    if (agent.has(flag::around_blocker)) aim_at_override(path, agent);
  });
}

void act_on_paths(Orders& orders) {
  orders.routing.queue.serve(
      orders.routing, orders.store,
      [&](const PathAnswer& answer, nav::Corridor found) { take_path(orders, answer, found); },
      [&](HotAgent& agent) { return set_off_early(orders, agent); });
}

void act_on_blockers(Orders& orders) {
  if (!begin_path_checks(orders.routing)) return;
  for (HotAgent& agent : orders.store.hot) {
    const DeadEnd dead_end = check_path(orders.routing, agent);
    if (dead_end.kind != DeadEnd::nothing && orders.routing.route(agent).is_coarse == 0)
      act_on_dead_end(orders, agent, dead_end);
  }
}

void act_on_moves(Orders& orders) {
  Store& store = orders.store;
  Array<std::uint32_t>& handles = orders.numbers;
  handles.clear();
  store.stats.awake = 0;
  for (const Chunk& chunk : orders.motion.chunks) {
    store.stats.awake += chunk.awake.size();
    for (const std::uint32_t index : chunk.with_deferred)
      handles.push_back(store.hot[index].handle);
  }
  std::ranges::sort(handles);
  for (const std::uint32_t handle : handles) act_on_deferred(orders, store.agent(handle));
  advance_knocks(orders);
  for (Crossing& crossing : orders.traffic.crossings) {
    if (advance_crossing(orders.traffic, crossing)) land(orders, store.agent(crossing.agent.index));
  }
  drop_ended_crossings(orders.traffic);
}

}  // namespace throng::sim
