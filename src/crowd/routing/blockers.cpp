#include "crowd/routing/blockers.hpp"

#include "crowd/motion/schedule.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// A walker checks this many radii of its path, this often in seconds, and whenever that is new.
constexpr float watched_distance = 100;
constexpr double watch_period = 0.4;
// As shares of its radius: a brush this deep is no blockage, a way around keeps this much room, and
// cutting a corner of that way keeps this much.
constexpr float brush = -0.1F;
constexpr float spare_room = 0.15F;
constexpr float cutting_room = 0.05F;
// Lattice nodes that a step may spend. One search may overdraw this, and later steps pay it back.
constexpr std::int32_t base_lattice_credit = 1500;
constexpr std::uint32_t most_dead_ends = 8;
// A portal beyond a dead end counts as this many radii longer, for this many seconds.
constexpr float dead_end_cost = 1000;
constexpr float dead_end_time = 10;
// Seconds for which a way around lasts. A pursuer's is short, since its goal moves.
constexpr float way_around_time = 20;
constexpr float pursuer_way_around_time = 2;
// A corner within this many radii has been passed.
constexpr float corner_reach = 0.6F;
// After this many seconds of stuck time, an agent checks that its corner is still in sight.
constexpr float doubting_time = 1;

/// How an agent keeps out of blockers, with a margin as a share of its radius.
nav::Walker walker_of(const Routing& routing, const HotAgent& agent, float margin) {
  return {agent.radius * (1 + margin), agent.height, agent.mask,
          agent.has(flag::pursues) ? routing.store.cold_of(agent).target.index : agent.handle};
}

bool search_around(Routing& routing, const HotAgent& agent, nav::Place to) {
  const nav::Blockers& blockers = routing.space.immovables.blockers();
  nav::WayAround::Outcome outcome{};
  // If there is no way with room to spare, a tight one will do.
  for (const float margin : {spare_room, brush / 2}) {
    outcome = routing.way_around.search(routing.mesh, routing.rules(agent), blockers,
                                        walker_of(routing, agent, margin), agent.place, to);
    routing.lattice_credit -= static_cast<std::int32_t>(routing.way_around.nodes_used());
    routing.store.stats.search_nodes += routing.way_around.nodes_used();
    if (outcome != nav::WayAround::Outcome::sealed) break;
  }
  return outcome == nav::WayAround::Outcome::found;
}

void take_way_around(Routing& routing, HotAgent& agent) {
  PathOverride path{.seconds_left =
                        agent.has(flag::pursues) ? pursuer_way_around_time : way_around_time};
  for (const nav::Place& corner : routing.way_around.corners()) {
    if (path.count < PathOverride::capacity) path.add(corner.at);
  }
  routing.overrides.begin(agent, flag::around_blocker, path);
  routing.route(agent).dead_ends = 0;
}

/// Another way may lie beyond the lattice's reach, or over a link. The polygon search finds those.
/// Returns false if the agent has tried too many.
bool try_other_polygons(Routing& routing, const HotAgent& agent, const nav::Blockage& blockage) {
  const nav::CongestionCost dead_end = nav::congestion_cost_after(
      routing.corridor(agent), blockage.index, dead_end_cost * agent.radius);
  const bool tried = dead_end.cost == 0 || routing.rules(agent).congestion_cost(
                                               dead_end.one(), dead_end.other()) >= dead_end.cost;
  std::uint8_t& dead_ends = routing.route(agent).dead_ends;
  dead_ends = static_cast<std::uint8_t>(
      std::min(dead_ends + (tried ? most_dead_ends / 2 : 1), most_dead_ends));
  if (dead_ends >= most_dead_ends) return false;
  if (dead_end.cost != 0) {
    routing.congestion.raise({dead_end.key, dead_end.cost, dead_end_time});
    routing.queue.outdate_searches();
  }
  routing.request_path(agent);
  return true;
}

/// Vehicles block paths only because they cannot be pushed. Those that rest around the agent's own
/// goal are a pack like any other, which it joins.
bool has_pack_at_goal(const Routing& routing, const HotAgent& agent) {
  bool found = false;
  each_agent_at(routing.space, agent, routing.mesh.point(routing.route(agent).end), 0,
                [&](const HotAgent& other) {
                  found |= other.has(flag::vehicle) && !other.has(flag::set_immovable) &&
                           routing.share_goal(agent, other);
                });
  return found;
}

DeadEnd check_corridor(Routing& routing, HotAgent& agent) {
  const Route& route = routing.route(agent);
  const nav::Blockage blockage = nav::find_blockage(
      routing.mesh, routing.space.filter_of(agent), routing.space.immovables.blockers(),
      walker_of(routing, agent, brush), routing.corridor(agent), agent.place.at, route.end.at,
      watched_distance * agent.radius);
  if (!blockage.found) return {};
  if (!blockage.rejoin) {
    const bool makes_for_slot = route.has_slot() && agent.corner.at == route.slot;
    return {makes_for_slot || has_pack_at_goal(routing, agent) ? DeadEnd::nothing
                                                               : DeadEnd::goal_covered,
            blockage};
  }
  // While danger leads the agent elsewhere, this part of the corridor is not on its way.
  if (agent.has(flag::around_danger)) return {};
  if (search_around(routing, agent, blockage.rejoin)) {
    take_way_around(routing, agent);
    return {};
  }
  return {try_other_polygons(routing, agent, blockage) ? DeadEnd::nothing : DeadEnd::sealed,
          blockage};
}

bool is_blocked(const Routing& routing, const HotAgent& agent, const PathOverride& path) {
  const nav::Walker walker = walker_of(routing, agent, 3 * brush);
  Vec3 from = agent.position();
  for (const Vec2 corner : path.rest()) {
    const Vec3 to = lift(corner, agent.y);
    if (routing.space.immovables.blockers().stop(walker, std::exchange(from, to), to)) return true;
  }
  return false;
}

bool leads_straight_to(const Routing& routing, const HotAgent& agent, Vec2 corner) {
  const nav::Ray ray = nav::raycast(routing.mesh, routing.rules(agent), agent.place, corner);
  return ray.reached() && ray.cost < huge &&
         !routing.space.immovables.blockers().stop(walker_of(routing, agent, cutting_room),
                                                   agent.position(), lift(corner, agent.y));
}

}  // namespace

bool begin_path_checks(Routing& routing) {
  routing.space.immovables.update(routing.store);
  const auto income = base_lattice_credit + static_cast<std::int32_t>(routing.store.agent_count);
  routing.lattice_credit = std::min(routing.lattice_credit + income, income);
  return !routing.space.immovables.blockers().empty();
}

DeadEnd check_path(Routing& routing, HotAgent& agent) {
  if (agent.drive != Drive::path || !agent.walks()) return {};
  if (routing.store.clock.is_due(watch_period, static_cast<float>(agent.handle % 16) / 16)) {
    agent.set(flag::path_unchecked, true);
  }
  if (!agent.has(flag::path_unchecked) || routing.lattice_credit <= 0) return {};
  if (routing.route(agent).ticket != 0 && !agent.has(flag::pursues)) return {};
  agent.set(flag::path_unchecked, false);
  PathOverride* path = routing.overrides.find(agent, flag::around_blocker);
  if (path == nullptr) return check_corridor(routing, agent);
  if (is_blocked(routing, agent, *path)) path->seconds_left = 0;
  return {};
}

void advance_override(const Routing& routing, const HotAgent& agent, PathOverride& path) {
  const float dt = routing.store.clock.dt;
  path.seconds_left -= dt;
  if (path.next > 0 && agent.stuck_time > 0 && is_update_near(agent, dt) &&
      !nav::raycast(routing.mesh, routing.space.rules(agent), agent.place, path.corner())
           .reached() &&
      distance(agent.place.at, path.corners[path.next - 1]) >= corner_reach * agent.radius) {
    --path.next;
  }
  while (!path.on_last_leg() &&
         (distance(agent.place.at, path.corner()) < corner_reach * agent.radius ||
          (is_update_near(agent, dt) &&
           leads_straight_to(routing, agent, path.corners[path.next + 1])))) {
    ++path.next;
  }
}

bool is_way_around_over(const Routing& routing, const HotAgent& agent, const PathOverride& path) {
  const RouteTerms& terms = routing.terms(agent);
  const float early = square(agent.max_speed) / (2 * planned_braking(agent)) + 2 * agent.radius +
                      std::max(terms.stop_distance, terms.pass_distance);
  if (path.seconds_left <= 0) return true;
  if (path.on_last_leg() && !path.lets_by && distance(agent.place.at, path.corner()) < early)
    return true;
  return agent.stuck_time > doubting_time && is_update_near(agent, routing.store.clock.dt) &&
         !nav::raycast(routing.mesh, routing.space.rules(agent), agent.place, path.corner())
              .reached();
}

}  // namespace throng::sim
