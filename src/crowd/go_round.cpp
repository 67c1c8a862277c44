// Going round obstacles, and round immovable bodies that stand in the way.
#include "crowd/detours.hpp"
#include "crowd/jams.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/solids.hpp"

namespace throng::sim {

namespace {

// A walker checks this many radii of its way, this often in seconds, and whenever that is new.
constexpr float watched_distance = 100;
constexpr double watch_period = 0.4;
// As shares of its radius: a brush this deep is no blockage, and a way round keeps this much room.
constexpr float brush = -0.1F;
constexpr float spare_room = 0.15F;
// Lattice nodes that a step may spend. One search may overdraw this, and later steps pay it back.
constexpr std::int32_t base_lattice_credit = 1500;
constexpr std::uint32_t most_dead_ends = 8;
// A way that is too long to go round counts as this many radii longer, for this many seconds.
constexpr float dead_end_toll = 1000;
constexpr float dead_end_time = 10;
constexpr float detour_time = 20;

/// The goal is covered, so the corridor now ends where the blockage begins.
void stop_short(World& world, Body& body, Mind& mind, const nav::Blockage& blockage) {
  if (mind.order.id != 0 && mind.order.partial == 0) {
    end_order(world, body.slot, EventType::blocked);
    return;
  }
  nav::PolyIndex* polys = world.corridors.data(mind.corridor);
  std::copy(polys + blockage.index, polys + mind.corridor.size, polys);
  mind.corridor.size -= blockage.index;
  mind.end = blockage.before;
  mind.stand = {huge, huge};
  body.corners_stale = 1;
}

void give_up(World& world, Body& body, Mind& mind, const nav::Blockage& blockage) {
  if (mind.order.kind == OrderKind::move) {
    end_order(world, body.slot, EventType::blocked);
  } else {
    stop_short(world, body, mind, blockage);
  }
}

nav::WayRound::Outcome search(World& world, const Body& body, nav::Place to) {
  const nav::Rules rules = world.route_rules(body, world.minds[body.slot]);
  nav::WayRound::Outcome outcome{};
  // If there is no way with room to spare, a tight one will do.
  for (const float margin : {spare_room, brush / 2}) {
    outcome = world.way_round.search(world.mesh, rules, world.blockers,
                                     walker_of(world, body, margin), body.place, to);
    world.detour_credit -= static_cast<std::int32_t>(world.way_round.nodes_used());
    world.stats.search_nodes += world.way_round.nodes_used();
    if (outcome != nav::WayRound::Outcome::sealed) break;
  }
  return outcome;
}

void check_way(World& world, Body& body, Mind& mind) {
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const bool to_stand = mind.has_stand() && body.corner == mind.stand;
  nav::Blockage blockage =
      nav::find_blockage(world.mesh, world.blockers, walker_of(world, body, brush), corridor,
                         body.place.at, mind.end.at, watched_distance * body.radius);
  if (!blockage.found) return;
  if (!blockage.rejoin) {
    if (!to_stand) stop_short(world, body, mind, blockage);
    return;
  }
  const nav::WayRound::Outcome outcome = search(world, body, blockage.rejoin);
  if (outcome == nav::WayRound::Outcome::found) {
    const auto corners = world.way_round.corners();
    Detour& detour = begin_detour(world, body.slot);
    for (const nav::Place& corner :
         corners.first(std::min<std::size_t>(corners.size(), Detour::capacity))) {
      detour.corners[detour.count++] = corner.at;
    }
    detour.seconds_left = mind.order.kind == OrderKind::chase ? 2 : detour_time;
    aim_at_detour(detour, body);
    mind.dead_ends = 0;
    return;
  }
  // Another way may lie beyond the lattice's reach, or over a link. The polygon search finds those.
  const nav::CongestionCost congestion_cost =
      nav::congestion_cost_after(corridor, blockage.index, dead_end_toll * body.radius);
  const bool tried =
      congestion_cost.cost == 0 ||
      world.route_rules(body, mind)
              .congestion_cost(static_cast<nav::PolyIndex>(congestion_cost.key >> 32),
                               static_cast<nav::PolyIndex>(congestion_cost.key)) >=
          congestion_cost.cost;
  mind.dead_ends += tried ? most_dead_ends / 2 : 1;
  if (mind.dead_ends >= most_dead_ends) {
    give_up(world, body, mind, blockage);
    return;
  }
  if (congestion_cost.cost != 0)
    raise_toll(world, {congestion_cost.key, congestion_cost.cost, dead_end_time});
  request_path(world, body.slot);
}

bool detour_is_blocked(const World& world, const Body& body, const Detour& detour) {
  Vec3 from = body.position();
  for (std::uint32_t k = detour.next; k < detour.count; ++k) {
    const Vec3 to = lift(detour.corners[k], body.y);
    if (world.blockers.stop(walker_of(world, body, 3 * brush), from, to)) return true;
    from = to;
  }
  return false;
}

}  // namespace

void go_round_blockers(World& world) {
  refresh_blockers(world);
  const std::int32_t income = base_lattice_credit + static_cast<std::int32_t>(world.agent_count);
  world.detour_credit = std::min(world.detour_credit + income, income);
  if (world.blockers.empty()) return;
  for (Body& body : world.bodies) {
    if (body.drive != Drive::path || !body.walks() || body.has(trait::aside)) continue;
    if (world.is_due(watch_period, static_cast<float>(body.slot % 16) / 16)) {
      body.set(trait::way_unchecked, true);
    }
    if (!body.has(trait::way_unchecked) || world.detour_credit <= 0) continue;
    Mind& mind = world.minds[body.slot];
    if (mind.ticket != 0 && mind.order.kind != OrderKind::chase) continue;
    body.set(trait::way_unchecked, false);
    if (!body.has(trait::detours)) {
      check_way(world, body, mind);
    } else if (Detour& detour = world.detours[mind.detour];
               detour_is_blocked(world, body, detour)) {
      detour.seconds_left = 0;
    }
  }
}

}  // namespace throng::sim
