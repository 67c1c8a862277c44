// Danger's parts of the step.
#include "base/parallel.hpp"
#include "crowd/danger_dodge.hpp"
#include "crowd/danger_route.hpp"
#include "crowd/danger_tactics.hpp"
#include "crowd/steer.hpp"

namespace throng::sim {

namespace {

// Seconds between an agent's looks at the danger ahead. Agents take turns, so that steps cost
// alike.
constexpr double dodge_period = 0.2;
// The cells that searches may settle in a second: for the crowd, for each wary agent, and for each
// that flees or engages, which is enough for two or three searches among walls.
constexpr double base_credit = 120'000;
constexpr double credit_for_wary = 120;
constexpr double credit_for_tactic = 12'000;
// In cells. This near its end a detour hands the agent back to its corridor, which stops it
// exactly.
constexpr float handover_distance = 2.5F;
constexpr std::uint32_t agents_in_a_job = 128;

/// Drops what belongs to agents and sources that have been removed.
void drop_departed(World& world) {
  Danger& danger = *world.danger;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < danger.emitters.size(); ++index) {
    if (!danger.map.contains(danger.emitted[index])) continue;
    if (!world.contains(danger.emitters[index])) {
      danger.map.remove_source(danger.emitted[index].index);
      continue;
    }
    danger.emitters[kept] = danger.emitters[index];
    danger.emitted[kept++] = danger.emitted[index];
  }
  danger.emitters.resize(kept);
  danger.emitted.resize(kept);
  for (std::uint32_t index = count_of(danger.wary); index-- > 0;) {
    const AgentId agent = danger.wary[index].agent;
    if (world.contains(agent)) continue;
    danger.wary[index] = danger.wary.back();
    danger.wary_of[danger.wary[index].agent.index] = index;
    danger.wary_of[agent.index] = none;
    danger.wary.pop_back();
  }
}

/// Ends the plans of an order that has ended, and a detour that has been walked.
void close_plans(World& world, Wary& wary) {
  const Mind& mind = world.minds[wary.agent.index];
  const Danger& danger = *world.danger;
  const Body& body = world.bodies[mind.body];
  if (wary.order != mind.order.id) {
    // A host that repeats an order toward a moving point keeps its detour.
    const bool goes_on = wary.order != 0 && wary.led == 0 && body.drive == Drive::path;
    wary.order = mind.order.id;
    wary.led = 0;
    wary.pace = 1;
    if (goes_on) return;
    // It looks in the next step, when the map shows the sources that were added with the order.
    wary.review_at = world.time + world.dt / 2;
  } else if (wary.led != 0 || (body.drive == Drive::path && !wary.route.on_last_leg())) {
    return;
  } else if (body.drive == Drive::path) {
    const float left = distance(danger.point_of(body), wary.route.corners[wary.route.next]);
    const float braking = danger.cells(square(body.max_speed) / (2 * planned_braking(body)));
    const float early = danger.cells(std::max(mind.order.stop_distance, mind.order.pass_distance));
    if (left > handover_distance + braking + early) return;
    request_path(world, body.slot);
  }
  if (body.drive != Drive::path)
    wary.review_at = std::min(wary.review_at, world.time + world.dt / 2);
  wary.route.count = wary.route.next = 0;
  wary.dodge = {};
}

void follow_route(const World& world, Body& body, Wary& wary) {
  const Danger& danger = *world.danger;
  advance_route(world, body, wary.route);
  const Vec2 offset =
      danger.terrain().to_local(wary.route.corners[wary.route.next]) - body.place.at;
  body.wanted = unit_or(offset, body.wanted);
  body.to_corner = length(offset);
  body.wanted_speed = body.max_speed * wary.pace;
  if (wary.route.on_last_leg() && wary.route.whole != 0) {
    body.wanted_speed =
        std::min(body.wanted_speed, std::sqrt(planned_braking(body) * body.to_corner));
  }
}

void think(const World& world, Body& body, Wary& wary) {
  const double phase = Random(body.slot).next();
  wary.think_at = (std::floor(world.time / dodge_period - phase) + 1 + phase) * dodge_period;
  Route& route = wary.route;
  if (route.active() && !can_walk_to(world, body, route.corners[route.next])) route.lost = 1;
  if (wary.led == 0 && plan_dodge(world, body, wary, static_cast<float>(dodge_period))) {
    body.traits |= trait::dodges_danger;
  }
}

void steer_one(World& world, Wary& wary) {
  Mind& mind = world.minds[wary.agent.index];
  Body& body = world.bodies[mind.body];
  if (world.time >= wary.think_at) body.traits &= ~trait::dodges_danger;
  const bool on_path = body.drive == Drive::path && mind.corridor.size != 0 && wary.led == 0;
  if (!on_path && (wary.led == 0 || body.drive != Drive::velocity)) return;
  if (wary.route.active()) follow_route(world, body, wary);
  const auto waits = [&] { return wary.dodge.active() && wary.dodge.velocity() == Vec2{}; };
  if (world.time >= wary.think_at) {
    const bool waited = waits();
    think(world, body, wary);
    if (waited && mind.state == AgentState::waiting) mind.state = AgentState::moving;
  }
  if (!wary.dodge.active()) return;
  body.wanted = unit_or(wary.dodge.velocity(), body.wanted);
  body.wanted_speed = waits() ? 0 : body.max_speed;
  if (waits() && mind.state == AgentState::moving) mind.state = AgentState::waiting;
}

}  // namespace

void plan_for_danger(World& world) {
  Danger& danger = *world.danger;
  drop_departed(world);
  if (danger.wary.empty()) return;
  danger.map.follow_terrain();
  for (Wary& wary : danger.wary) close_plans(world, wary);
  const auto income =
      static_cast<std::int64_t>(world.dt * (base_credit + credit_for_wary * count_of(danger.wary) +
                                            credit_for_tactic * count_of(danger.tactics)) +
                                1);
  danger.credit = std::min(danger.credit + income, income);
  // Neither kind of search can starve the other.
  const bool tactics_first = world.steps % 2 == 0;
  if (!tactics_first) plan_detours(world);
  play_tactics(world);
  if (tactics_first) plan_detours(world);
}

void steer_round_danger(World& world) {
  Array<Wary>& wary = world.danger->wary;
  run_ranges(world.tasks, count_of(wary), agents_in_a_job,
             [&](std::uint32_t begin, std::uint32_t end) {
               for (std::uint32_t index = begin; index < end; ++index)
                 steer_one(world, wary[index]);
             });
}

void update_influence(World& world) {
  Danger& danger = *world.danger;
  influence::Map& map = danger.map;
  if (!map.state().layers.empty()) map.follow_terrain();
  for (std::size_t index = 0; index < danger.emitters.size(); ++index) {
    const Mind& mind = world.minds[danger.emitters[index].index];
    const Body& body = world.bodies[mind.body];
    map.move_with_agent(danger.emitted[index].index, danger.footing_of(body).point, body.velocity,
                        body.facing, mind.state == AgentState::planning, body.walks());
  }
  map.step(world.dt);
}

}  // namespace throng::sim
