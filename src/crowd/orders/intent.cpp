#include "crowd/orders/intent.hpp"

#include "crowd/danger/update.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/orders/march/marcher.hpp"
#include "crowd/orders/pacing.hpp"
#include "crowd/orders/seek.hpp"
#include "crowd/routing/way_ahead.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t dodgers_per_job = 128;

/// In each of these, `before` gives the heading when there is no direction to take.
Intent at_velocity(const HotAgent& agent, const Intent& before, Vec2 velocity) {
  return {unit_or(velocity, before.heading), std::min(length(velocity), agent.max_speed), huge};
}

/// `intent` leads past its corner.
Intent along_path(const Orders& orders, const HotAgent& agent, Intent intent) {
  if (agent.has(flag::has_via | flag::pursues) || !agent.has(flag::marches)) return intent;
  const Marcher& marcher = orders.marchers[agent.handle];
  if (marcher.stage == Marcher::in_step && !agent.has(flag::overridden))
    return keep_step(orders, agent, marcher);
  if (marcher.stage != Marcher::alone) intent.speed = std::min(intent.speed, marcher.speed);
  return intent;
}

Intent along_danger_route(const HotAgent& agent, const Intent& before, const PathOverride& route,
                          float pace) {
  const Vec2 offset = route.corner() - agent.place.at;
  Intent intent{unit_or(offset, before.heading), agent.max_speed * pace, length(offset)};
  if (route.on_last_leg() && route.stops != 0) {
    intent.speed = std::min(intent.speed, std::sqrt(planned_braking(agent) * intent.distance));
  }
  return intent;
}

Intent as_danger_allows(Danger& danger, HotAgent& agent, Intent intent) {
  DangerState& state = danger.states[agent.handle];
  if (!follow_danger_route(danger, agent, state)) {
    if (state.led != Lead::nothing && agent.drive == Drive::coast) intent.speed = 0;
    return intent;
  }
  if (const PathOverride* route = danger.route_of(agent)) {
    intent = along_danger_route(agent, intent, *route, state.pace);
  }
  update_dodge(danger, agent, state, intent.heading);
  if (state.dodge.active()) {
    intent.heading = unit_or(state.dodge.velocity(), intent.heading);
    intent.speed = state.dodge.waits() ? 0 : agent.max_speed;
  }
  return intent;
}

/// One who stands starts from the way that it is turning.
Intent intent_so_far(const Orders& orders, const HotAgent& agent) {
  return {orders.motion.direction_of(agent), agent.intent.speed, agent.intent.distance};
}

/// One who stands turns the way that it would go, unless it is being knocked back.
void adopt(const Orders& orders, HotAgent& agent, const Intent& intent) {
  if (agent.has(flag::knocked)) return;
  agent.intent = intent;
  if (!agent.walks()) orders.store.cold_of(agent).face = intent.heading;
}

void make_intent(const Orders& orders, HotAgent& agent) {
  Intent intent = intent_so_far(orders, agent);
  if (agent.walks() && agent.drive == Drive::path) {
    intent = along_path(orders, agent, intent);
  } else if (agent.walks()) {
    intent = at_velocity(agent, intent, orders.current(agent).terms().velocity.value_or(Vec2{}));
  }
  if (agent.has(flag::heeds_danger)) intent = as_danger_allows(orders.danger, agent, intent);
  adopt(orders, agent, intent);
  if (agent.has(flag::vehicle) && plans_now(orders.motion, agent))
    show_way_ahead(orders.routing, agent);
}

}  // namespace

void make_intents(const Orders& orders, const Chunk::Members& walkers) {
  const std::span<HotAgent> agents = orders.store.hot;
  const Chunk::Members unusual = seek_corners(agents, walkers, orders.store.clock.dt,
                                              flag::pursues | flag::marches | flag::vehicle);
  Chunk::Members pursuers;
  Chunk::Members others;
  for (const std::uint32_t index : unusual) {
    const HotAgent& agent = agents[index];
    const bool pursues = agent.has(flag::pursues) && agent.drive == Drive::path;
    if (pursues) pursuers.push_back(index);
    if (agent.has(flag::heeds_danger) || (pursues && !agent.has(flag::vehicle))) continue;
    if (agent.has(flag::marches)) prefetch(&orders.marchers[agent.handle].drift);
    others.push_back(index);
  }
  if (!pursuers.empty()) keep_pace(orders, pursuers);
  for (const std::uint32_t index : others) make_intent(orders, agents[index]);
}

void make_intents_in_danger(Orders& orders) {
  Store& store = orders.store;
  const std::span<const DangerState> states = orders.danger.states.all();
  run_ranges(store.tasks, count_of(states), dodgers_per_job,
             [&](std::uint32_t begin, std::uint32_t end) {
               for (const DangerState& state : states.subspan(begin, end - begin)) {
                 make_intent(orders, store.agent(state.handle));
               }
             });
}

void show_held_velocity(const Orders& orders, HotAgent& agent) {
  const std::optional<Vec2> velocity = orders.current(agent).terms().velocity;
  if (velocity) adopt(orders, agent, at_velocity(agent, intent_so_far(orders, agent), *velocity));
}

}  // namespace throng::sim
