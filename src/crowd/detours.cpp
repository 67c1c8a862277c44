#include "crowd/detours.hpp"

#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/placement.hpp"
#include "crowd/solids.hpp"
#include "crowd/steer.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// In radii: a corner this near is passed,
constexpr float corner_reach = 0.6F;
// and one who steps aside is in its place.
constexpr float aside_reach = 0.3F;
// The winner has come by when it has been within this many of the two radii of the passing point.
constexpr float passing_reach = 1.5F;

bool leads_to(const World& world, const Body& body, Vec2 corner) {
  const nav::Rules rules = world.route_rules(body, world.minds[body.slot]);
  const nav::Ray ray = nav::raycast(world.mesh, rules, body.place, corner);
  return ray.reached() && ray.cost < huge &&
         !world.blockers.stop(walker_of(world, body, 0.05F), body.position(), lift(corner, body.y));
}

void advance(const World& world, const Body& body, Detour& detour) {
  const bool looks = body.think_in < 1.5F * world.dt;
  while (detour.next + 1 < detour.count &&
         (distance(body.place.at, detour.corners[detour.next]) < corner_reach * body.radius ||
          (looks && leads_to(world, body, detour.corners[detour.next + 1])))) {
    ++detour.next;
  }
}

bool winner_is_past(const World& world, const Body& body, Detour& detour) {
  if (!world.contains(detour.winner)) return true;
  const Body& winner = world.body_of(detour.winner.index);
  if (winner.drive != Drive::path || winner.has(trait::aside | trait::paused)) return true;
  const float reach = passing_reach * (body.radius + winner.radius);
  const bool near = distance(winner.place.at, detour.passing_point) < reach;
  detour.passed |= near ? 1U : 0U;
  return detour.passed != 0 && !near;
}

/// Returns whether it goes on.
bool step_aside(World& world, Body& body, Detour& detour) {
  if (winner_is_past(world, body, detour) || detour.seconds_left <= 0) {
    body.set(trait::detours | trait::aside, false);
    set_halt(world, body, trait::waits, false);
    wake(world, body);
    return false;
  }
  const bool there =
      detour.next + 1 == detour.count && distance(body.place.at, detour.corners[detour.next]) <
                                             aside_reach * body.radius * (1 + 4 * body.held_up);
  if (there) set_halt(world, body, trait::waits, true);
  return true;
}

/// Returns whether it goes on.
bool go_round(World& world, Body& body, const Detour& detour) {
  const Mind& mind = world.minds[body.slot];
  const float early = square(body.max_speed) / (2 * planned_braking(body)) + 2 * body.radius +
                      std::max(mind.order.stop_distance, mind.order.pass_distance);
  const Vec2 corner = detour.corners[detour.next];
  const bool done = detour.next + 1 == detour.count && distance(body.place.at, corner) < early;
  // One who is pushed out of sight of its corner starts afresh.
  const bool lost = body.held_up > 1 && body.think_in < 1.5F * world.dt &&
                    !nav::raycast(world.mesh, world.rules(body), body.place, corner).reached();
  if (!done && !lost && detour.seconds_left > 0) return true;
  if (mind.order.id != 0) {
    replan(world, body.slot);
  } else {
    body.set(trait::detours, false);
    request_path(world, body.slot);
  }
  return false;
}

}  // namespace

nav::Walker walker_of(const World& world, const Body& body, float margin) {
  const Order& order = world.minds[body.slot].order;
  return {body.radius * (1 + margin), body.height, body.mask,
          order.kind == OrderKind::chase ? order.quarry.index : body.slot};
}

Detour& begin_detour(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  if (mind.detour == none) {
    mind.detour = count_of(world.detours);
    world.detours.emplace_back();
  }
  Body& body = world.body_of(slot);
  body.set(trait::detours, true);
  body.set(trait::has_turn | trait::narrow_ahead, false);
  return world.detours[mind.detour] = {slot};
}

void aim_at_detour(const Detour& detour, Body& body) {
  body.corner = detour.corners[detour.next];
  body.onward = {};
  body.margin = 0;
  const bool stops = detour.winner && detour.next + 1 == detour.count;
  body.run_on = stops ? 0 : huge;
}

void follow_detours(World& world) {
  refresh_blockers(world);
  std::uint32_t kept = 0;
  for (std::uint32_t index = 0; index < world.detours.size(); ++index) {
    Detour& detour = world.detours[index];
    Mind& mind = world.minds[detour.slot];
    if (mind.detour != index) continue;
    mind.detour = none;
    Body& body = world.bodies[mind.body];
    if (!body.has(trait::detours)) continue;
    detour.seconds_left -= world.dt;
    advance(world, body, detour);
    if (!(detour.winner ? step_aside(world, body, detour) : go_round(world, body, detour)))
      continue;
    aim_at_detour(detour, body);
    mind.detour = kept;
    world.detours[kept++] = detour;
  }
  world.detours.resize(kept);
}

}  // namespace throng::sim
