#include "crowd/danger/update.hpp"

#include "crowd/danger/dodge.hpp"
#include "crowd/danger/route.hpp"
#include "crowd/traffic/links.hpp"

namespace throng::sim {

namespace {

// Seconds between an agent's looks at the danger ahead. Agents take turns, so that steps cost
// alike.
constexpr double dodge_period = 0.2;
// The cells that searches may settle in a second: for the crowd, for each agent that heeds danger,
// and for each that flees or engages, which is enough for two evasions. A move of one counts as a
// cell.
constexpr double base_credit = 120'000;
constexpr double credit_per_agent = 120;
constexpr double credit_per_tactic = 2'000;
// In cells. This near its end a route hands the agent back to its corridor, which stops it exactly.
constexpr float handover_distance = 2.5F;

/// Drops what belongs to agents and sources that have been removed.
void drop_departed(Danger& danger) {
  const Store& store = danger.store;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < danger.emitters.size(); ++index) {
    if (!danger.map.follows_agent(danger.emitted[index])) continue;
    if (!store.contains(danger.emitters[index])) {
      danger.map.remove_source(danger.emitted[index].index);
      continue;
    }
    danger.emitters[kept] = danger.emitters[index];
    danger.emitted[kept++] = danger.emitted[index];
  }
  danger.emitters.resize(kept);
  danger.emitted.resize(kept);
  for (std::uint32_t index = danger.states.size(); index-- > 0;) {
    const std::uint32_t handle = danger.states.all()[index].handle;
    if (!store.is_used(handle) || !store.agent(handle).has(flag::heeds_danger)) {
      danger.states.remove(handle);
    }
  }
}

/// Call it before a dodge is dropped or replaced.
void end_dodge_wait(Store& store, const HotAgent& agent, const DangerState& state) {
  if (state.dodge.waits() && agent.drive == Drive::path) {
    store.change_state(agent, Transition::danger_passed);
  }
}

bool has_walked_route(const Danger& danger, const HotAgent& agent) {
  const PathOverride* route = danger.route_of(agent);
  if (route == nullptr || !route->on_last_leg()) return false;
  const RouteTerms& terms = danger.routing.terms(agent);
  const float braking = danger.cells(square(agent.max_speed) / (2 * planned_braking(agent)));
  const float early = danger.cells(std::max(terms.stop_distance, terms.pass_distance));
  return danger.distance_to(*route, agent) <= handover_distance + braking + early;
}

/// Returns whether the agent's route leads to a link, which it takes once it is there.
bool heads_for_link(Danger& danger, HotAgent& agent, DangerState& state) {
  const PathOverride* route = danger.route_of(agent);
  if (route == nullptr || state.ends_at_link == 0) return false;
  if (!route->on_last_leg() || !agent.walks()) return true;
  const LinkTry outcome = try_link(danger.traffic, agent, state.link.entry, state.link.exit);
  if (outcome == LinkTry::not_yet) return true;
  PathOverrides::end(agent, flag::around_danger);
  state.review_at = danger.store.clock.time;
  return outcome == LinkTry::taken;
}

/// Ends the plans of an order that has ended, and a route that has been walked.
void close_plans(Danger& danger, DangerState& state) {
  HotAgent& agent = danger.store.agent(state.handle);
  const OrderId order = danger.store.cold_of(agent).order;
  // It looks in the next step, when the map shows the sources that were added with the order.
  const double next_step = danger.store.clock.time + danger.store.clock.dt / 2;
  if (state.order != order) {
    // A host that repeats an order toward a moving point keeps its route.
    const bool goes_on =
        state.order != 0 && state.led == Lead::nothing && agent.drive == Drive::path;
    state.order = order;
    state.led = Lead::nothing;
    state.pace = 1;
    if (goes_on) return;
    state.review_at = next_step;
  } else if (heads_for_link(danger, agent, state) || state.led != Lead::nothing) {
    return;
  } else if (agent.drive == Drive::path) {
    if (!has_walked_route(danger, agent)) return;
    danger.routing.request_path(agent);
  } else {
    state.review_at = std::min(state.review_at, next_step);
  }
  PathOverrides::end(agent, flag::around_danger);
  end_dodge_wait(danger.store, agent, state);
  state.dodge = {};
}

void blame_danger(Store& store, const DangerState& state) {
  const HotAgent& agent = store.agent(state.handle);
  const AgentState shown = store.state(agent);
  const bool dodge_waits = state.dodge.waits() && agent.drive == Drive::path;
  const bool stands_aside = state.led == Lead::shelter && !store.has_order(agent) &&
                            (shown == AgentState::idle || shown == AgentState::arrived);
  const bool is_led = state.led != Lead::nothing && store.cause(agent).reason != Reason::agent;
  if (stands_aside || (shown == AgentState::waiting && (dodge_waits || is_led))) {
    store.set_cause(agent, {Reason::danger});
  } else if (store.cause(agent).reason == Reason::danger) {
    store.clear_cause(agent);
  }
}

void look_for_dodge(Danger& danger, HotAgent& agent, DangerState& state, Vec2 heading) {
  const double phase = Random(agent.handle).next();
  const double time = danger.store.clock.time;
  state.dodge_at = (std::floor(time / dodge_period - phase) + 1 + phase) * dodge_period;
  const PathOverride* route = danger.route_of(agent);
  if (route != nullptr && !can_walk_to(danger, agent, route->corner())) state.route_lost = 1;
  end_dodge_wait(danger.store, agent, state);
  if (state.led == Lead::nothing &&
      plan_dodge(danger, agent, state, heading, static_cast<float>(dodge_period))) {
    agent.set(flag::dodges_danger, true);
  }
}

}  // namespace

bool begin_danger_plans(Danger& danger, std::uint32_t tactics) {
  drop_departed(danger);
  if (danger.states.empty()) return false;
  danger.map.follow_terrain();
  for (DangerState& state : danger.states.all()) close_plans(danger, state);
  const double rate =
      base_credit + credit_per_agent * danger.states.size() + credit_per_tactic * tactics;
  const auto income = static_cast<std::int64_t>(danger.store.clock.dt * rate + 1);
  danger.credit = std::min(danger.credit + income, income);
  return true;
}

bool follow_danger_route(Danger& danger, HotAgent& agent, const DangerState& state) {
  if (danger.store.clock.time >= state.dodge_at) agent.set(flag::dodges_danger, false);
  const bool applies = state.led != Lead::nothing ? agent.drive == Drive::velocity
                                                  : agent.drive == Drive::path &&
                                                        danger.routing.route(agent).has_corridor();
  PathOverride* route = danger.route_of(agent);
  if (applies && route != nullptr) advance_route(danger, agent, *route);
  return applies;
}

void update_dodge(Danger& danger, HotAgent& agent, DangerState& state, Vec2 heading) {
  if (danger.store.clock.time >= state.dodge_at) look_for_dodge(danger, agent, state, heading);
  if (state.dodge.waits()) danger.store.change_state(agent, Transition::waits_for_danger);
}

void update_influence(Danger& danger) {
  for (const DangerState& state : danger.states.all()) blame_danger(danger.store, state);
  influence::Map& map = danger.map;
  if (!map.state().layers.empty()) map.follow_terrain();
  for (std::size_t index = 0; index < danger.emitters.size(); ++index) {
    const HotAgent& agent = danger.store.agent(danger.emitters[index].index);
    map.move_with_agent(danger.emitted[index].index, danger.footing_of(agent).point, agent.velocity,
                        agent.facing, danger.store.state(agent) == AgentState::planning,
                        agent.walks());
  }
  map.step(danger.store.clock.dt);
}

}  // namespace throng::sim
