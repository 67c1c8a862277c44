// Keeping chasers' goals on their quarries. Those of one quarry are a pack, served together.
#include "crowd/chase.hpp"

#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/rest.hpp"
#include "crowd/rings.hpp"
#include "crowd/steer.hpp"
#include "nav/locate.hpp"
#include "nav/queries.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// A corridor that only ever grows follows every loop that the quarry runs. About once a second,
// a pack asks for new paths together, and so shares one search.
constexpr std::uint64_t thoughts_between_replans = 10;
// Followers without offsets of their own walk in rows of this many, this many radii apart.
constexpr std::uint32_t row_length = 3;
constexpr float row_spacing = 2.8F;
// A leash is measured again after at least this share of it has been walked.
constexpr float least_slack = 0.01F;

using Pack = std::span<Chaser>;

/// Drops those whose order has ended, and puts each pack together.
void tidy(World& world) {
  Array<Chaser>& chasers = world.chasers;
  std::erase_if(chasers, [&](const Chaser& one) {
    const Order& order = world.minds[one.slot].order;
    return order.id != one.order || order.kind != OrderKind::chase;
  });
  // An order that is taken up again is listed twice. The older entry knows its place.
  const auto key = [](const Chaser& one) {
    return std::tuple(one.quarry, one.slot, one.place, one.turn == Vec2{}, -one.slack);
  };
  if (!std::ranges::is_sorted(chasers, {}, key)) std::ranges::sort(chasers, {}, key);
  const auto same = [](const Chaser& a, const Chaser& b) { return a.slot == b.slot; };
  chasers.erase(std::unique(chasers.begin(), chasers.end(), same), chasers.end());
}

bool has_slipped_leash(World& world, Chaser& chaser) {
  const Order& order = world.minds[chaser.slot].order;
  const Body& body = world.body_of(chaser.slot);
  if (order.leash == 0) return false;
  chaser.slack -= distance(std::exchange(chaser.slack_from, body.place.at), body.place.at);
  if (chaser.slack > 0) return false;
  const nav::Place post = nav::locate_any(world.mesh, order.point, world.settings.placement_reach);
  if (!post) return true;
  const nav::Rules rules = world.rules(body);
  nav::Search& search = world.local_search;
  search.start(body.place, nav::Search::Direction::from_root);
  search.aim(world.mesh, rules, post);
  constexpr std::uint32_t most_nodes = 4096;
  std::uint32_t budget = most_nodes;
  const nav::Search::Outcome outcome = search.finish(world.mesh, rules, budget);
  world.stats.search_nodes += most_nodes - budget;
  float walk = distance(post.at, body.place.at);
  if (outcome == nav::Search::Outcome::found) {
    world.poly_list.resize(search.corridor_size(post.poly));
    search.write_corridor(post.poly, world.poly_list);
    walk = nav::corridor_length(world.mesh, world.poly_list, body.place.at, post.at);
  }
  chaser.slack = std::max(order.leash - walk, least_slack * order.leash);
  return walk > order.leash;
}

/// A follower's place, in the leader's frame: x ahead and z to the right.
Vec2 offset_behind(const Body& body, const Order& order, const Body& leader, std::uint32_t rank) {
  if (order.offset != Vec2{}) return order.offset;
  const std::uint32_t row = rank / row_length;
  const std::uint32_t column = rank % row_length;
  const float side = column == 0 ? 0 : column == 1 ? 1 : -1;
  return {-leader.radius - body.radius * (row_spacing * static_cast<float>(row + 1) - 1),
          side * row_spacing * body.radius};
}

/// It aims ahead of a running quarry by the distance in which it would otherwise brake.
Vec2 place_of(const World& world, const Body& body, const Body& quarry, Vec2 offset,
              bool is_clear) {
  if (is_running(quarry)) {
    const float lead = length(quarry.velocity) / (2 * planned_braking(body)) + think_period;
    offset += quarry.velocity * lead;
  } else if (is_clear) {
    return quarry.place.at + offset;
  }
  if (length_squared(offset) < square(quarry.inside)) return quarry.place.at + offset;
  return nav::raycast(world.mesh, world.rules(body), quarry.place, quarry.place.at + offset).end.at;
}

void keep_up(World& world, const Chaser& chaser, const Body& quarry, Vec2 stand, bool replans) {
  Mind& mind = world.minds[chaser.slot];
  Body& body = world.bodies[mind.body];
  mind.order.stop_distance = std::max(mind.order.stop_distance, body.radius + quarry.radius);
  if (quarry.place != mind.goal) {
    if (mind.end == mind.goal) {
      retarget(world, chaser.slot, quarry.place);
    } else {
      mind.goal = quarry.place;
    }
  }
  const bool whole = mind.end == mind.goal;
  if (!whole) stand = {huge, huge};
  if (stand != mind.stand) {
    if (distance(stand, mind.stand) > body.radius) mind.rest_distance = 0;
    mind.stand = stand;
    body.corners_stale = 1;
  }
  if (replans && (mind.strays != 0 || !whole || mind.order.max_length > 0)) {
    request_path(world, chaser.slot);
  }
  const bool lags =
      body.drive == Drive::path && mind.state != AgentState::planning &&
      distance(body.place.at, mind.stop_point()) > mind.stop_distance() + 3 * body.radius;
  if (lags && mind.state == AgentState::arrived) mind.state = AgentState::moving;
  if (is_displaced(body, mind)) {
    mind.state = AgentState::moving;
    set_drive(world, body, Drive::path);
  } else if (body.drive == Drive::coast && !body.has(trait::knocked) && mind.corridor.size != 0) {
    const bool follows = mind.order.placing == Placing::behind;
    const Vec2 look =
        follows ? quarry.facing : unit_or(quarry.place.at - body.place.at, body.wanted);
    if (dot(look, body.wanted) < 0.999F) {
      body.wanted = look;
      body.wakeful = waking_steps;
    }
  }
}

void serve(World& world, Pack pack) {
  const Body& quarry = world.body_of(pack.front().quarry);
  const float shift = Random(quarry.slot).next();
  if (!quarry.on_floor() || !world.is_due(think_period, shift)) return;
  assign_places(world, quarry, pack);
  const bool replans = static_cast<std::uint64_t>((world.time + world.dt) / think_period + shift) %
                           thoughts_between_replans ==
                       quarry.slot % thoughts_between_replans;
  std::uint32_t followers = 0;
  for (const Chaser& chaser : pack) {
    const Order& order = world.minds[chaser.slot].order;
    const Body& body = world.body_of(chaser.slot);
    Vec2 stand{huge, huge};
    if (order.placing == Placing::behind) {
      const Vec2 offset =
          offset_behind(body, order, quarry, order.offset == Vec2{} ? followers++ : 0);
      stand = place_of(world, body, quarry, rotate(quarry.facing, offset), false);
    } else if (chaser.place != none) {
      stand = place_of(world, body, quarry, rotate(chaser.turn, chaser.offset), true);
    }
    if (body.on_floor()) keep_up(world, chaser, quarry, stand, replans);
  }
}

}  // namespace

bool is_within_reach(const World& world, std::uint32_t slot) {
  const Order& order = world.minds[slot].order;
  if (order.placing == Placing::behind || !world.contains(order.quarry)) return true;
  const Body& body = world.body_of(slot);
  return distance(body.place.at, world.body_of(order.quarry.index).place.at) <
         order.stop_distance + body.radius;
}

void follow_quarries(World& world) {
  // An order that ends may begin another chase, which joins the list.
  for (std::size_t k = 0; k < world.chasers.size(); ++k) {
    const std::uint32_t slot = world.chasers[k].slot;
    const Order& order = world.minds[slot].order;
    if (order.id != world.chasers[k].order) continue;
    if (!world.contains(order.quarry)) {
      end_order(world, slot, EventType::target_lost);
    } else if (world.body_of(slot).on_floor() && has_slipped_leash(world, world.chasers[k])) {
      end_order(world, slot, EventType::too_far);
    }
  }
  tidy(world);
  for (auto first = world.chasers.begin(); first != world.chasers.end();) {
    const auto last = std::find_if(first, world.chasers.end(),
                                   [&](const Chaser& one) { return one.quarry != first->quarry; });
    serve(world, {first, last});
    first = last;
  }
}

}  // namespace throng::sim
