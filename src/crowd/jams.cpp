#include "crowd/jams.hpp"

#include "crowd/orders.hpp"
#include "crowd/phases.hpp"

namespace throng::sim {

namespace {

// Seconds between counts of who is stuck.
constexpr float census_period = 1;
// One who has been held up this many seconds is in a jam,
constexpr float jam_time = 2;
// which is put down to the narrowest portal within this many radii and polygons ahead.
constexpr float jam_reach = 40;
constexpr std::uint32_t jam_polygons = 8;
// Each in the jam adds this many of its radii to the congestion_cost of a portal that fits one at a
// time. That is well under the true wait, or too many would leave at once and jam the other door.
constexpr float jam_toll = 1.2F;
// One who stands in a portal, or this near it, counts as this many if that is at most
// `narrow_portal` wide.
constexpr float standing_weight = 5;
constexpr float standing_reach = 1.5F;
constexpr float narrow_portal = 6;
// Tolls fade by this share in each census, so that a door that was just jammed stays unpopular.
constexpr float fading = 0.25F;
// Those further back than this many radii look for another way, and then keep to it for so long
// plus the time that they have been held up, so that each change of mind comes later than the last.
constexpr float back_of_queue = 5;
constexpr float calm_time = 8;
// One who has not moved by its radius in this many seconds gives up, unless others within this many
// radii are walking on.
constexpr float queue_reach = 30;
constexpr float hopeless_time = 15;

bool by_key(const nav::CongestionCost& a, const nav::CongestionCost& b) { return a.key < b.key; }

float toll_of_one(const Body& body, const nav::Edge& portal) {
  return jam_toll * body.radius / (1 + distance(portal.a, portal.b) / (2 * body.radius));
}

/// Returns how far ahead the portal lies, or 0 if there is none.
float charge_jam(World& world, const Body& body, const Mind& mind) {
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const nav::Edge* narrowest = nullptr;
  std::uint64_t key = 0;
  for (std::uint32_t index = count_of(corridor);
       index-- > 1 && corridor.size() - index <= jam_polygons;) {
    const nav::Edge* portal = nav::find_portal(world.mesh, corridor[index], corridor[index - 1]);
    if (portal == nullptr || segment_distance_squared(body.place.at, portal->a, portal->b) >
                                 square(jam_reach * body.radius)) {
      break;
    }
    // A crush in the open is no fault of any portal.
    if (world.mesh.poly(corridor[index]).narrowest == huge) continue;
    if (narrowest == nullptr ||
        distance(portal->a, portal->b) < distance(narrowest->a, narrowest->b)) {
      narrowest = portal;
      key = nav::CongestionCost::key_of(corridor[index], corridor[index - 1]);
    }
  }
  if (narrowest == nullptr) return 0;
  world.congestion.push_back({key, fading * toll_of_one(body, *narrowest)});
  return std::sqrt(segment_distance_squared(body.place.at, narrowest->a, narrowest->b));
}

void charge_standing(World& world, const Body& body) {
  const float widest = narrow_portal * body.radius;
  if (world.mesh.poly(body.place.poly).narrowest > widest) return;
  for (const nav::Edge& side : world.mesh.sides(body.place.poly)) {
    if (side.neighbour == none || length_squared(side.b - side.a) > widest * widest ||
        segment_distance_squared(body.place.at, side.a, side.b) >
            square(standing_reach * body.radius)) {
      continue;
    }
    world.congestion.push_back(
        {nav::CongestionCost::key_of(body.place.poly, side.neighbour),
         fading * standing_weight * toll_of_one(body, side) * std::min(body.mass, 20.0F)});
  }
}

/// Sums the entries of each portal, and drops those that have faded away.
void merge_tolls(World& world) {
  Array<nav::CongestionCost>& congestion = world.congestion;
  std::sort(congestion.begin(), congestion.end(),
            [](const nav::CongestionCost& a, const nav::CongestionCost& b) {
              return std::tie(a.key, a.cost, a.seconds_left) <
                     std::tie(b.key, b.cost, b.seconds_left);
            });
  std::size_t kept = 0;
  for (const nav::CongestionCost congestion_cost : congestion) {
    if (kept != 0 && congestion[kept - 1].key == congestion_cost.key) {
      congestion[kept - 1].cost += congestion_cost.cost;
      congestion[kept - 1].seconds_left =
          std::max(congestion[kept - 1].seconds_left, congestion_cost.seconds_left);
    } else {
      congestion[kept++] = congestion_cost;
    }
  }
  congestion.resize(kept);
  const float least = 0.02F * world.mesh.def().agent_height;
  std::erase_if(congestion, [least](const nav::CongestionCost& congestion_cost) {
    return congestion_cost.cost < least;
  });
}

/// Whether somebody near it is getting on.
bool is_in_moving_queue(const World& world, const Body& body) {
  const Grid& grid = world.grid;
  const float reach = queue_reach * body.radius;
  bool moves = false;
  grid.each_entry(body.place.at, {reach, reach}, [&](std::uint32_t at) {
    const Vec2 heading{grid.heading_x[at], grid.heading_z[at]};
    moves |= dot(heading, {grid.velocity_x[at], grid.velocity_z[at]}) > 0.4F * body.max_speed &&
             length_squared(Vec2{grid.x[at], grid.z[at]} - body.place.at) < reach * reach &&
             grid.low[at] < body.y + body.height && grid.high[at] > body.y;
  });
  return moves;
}

Stall stall_of(const World& world, const Body& body) {
  const auto found = std::ranges::lower_bound(world.stalls, body.slot, {}, &Stall::slot);
  Stall stall = found != world.stalls.end() && found->slot == body.slot ? *found : Stall{body.slot};
  if (stall.seconds == 0 || distance(stall.at, body.place.at) > body.radius ||
      (stall.seconds > hopeless_time / 2 && is_in_moving_queue(world, body))) {
    stall.at = body.place.at;
    stall.seconds = 0;
  }
  stall.seconds += census_period;
  return stall;
}

void look_at_stalled(World& world, Body& body) {
  Mind& mind = world.minds[body.slot];
  Stall stall = stall_of(world, body);
  if (stall.seconds >= hopeless_time && mind.order.kind != OrderKind::chase) {
    if (mind.order.id != 0) {
      end_order(world, body.slot, EventType::blocked);
    } else {
      reach_goal(world, body.slot);
    }
    return;
  }
  // A crowd round its own goal is no jam.
  const bool near_goal = distance(body.place.at, mind.end.at) < jam_reach * body.radius &&
                         mind.corner_kind == nav::CornerKind::end &&
                         mind.order.kind == OrderKind::chase;
  const float ahead = near_goal ? 0 : charge_jam(world, body, mind);
  stall.calm_seconds -= census_period;
  // A third of them at a time, so that the jam's congestion_cost falls before all have left it.
  if (ahead > back_of_queue * body.radius && stall.calm_seconds <= 0 && mind.order.id != 0 &&
      scramble(body.slot + std::uint64_t{world.steps} * 7919) % 3 == 0) {
    stall.calm_seconds = calm_time + body.held_up;
    request_path(world, body.slot);
  }
  world.next_stalls.push_back(stall);
}

}  // namespace

void raise_toll(World& world, const nav::CongestionCost& congestion_cost) {
  const auto at =
      std::lower_bound(world.congestion.begin(), world.congestion.end(), congestion_cost, by_key);
  if (at == world.congestion.end() || at->key != congestion_cost.key) {
    world.congestion.insert(at, congestion_cost);
  } else {
    *at = {congestion_cost.key, std::max(at->cost, congestion_cost.cost),
           std::max(at->seconds_left, congestion_cost.seconds_left)};
  }
  for (Lane& lane : world.planner.lanes) lane.outdate();
}

void weigh_jams(World& world) {
  if (!world.is_due(census_period, 0.5F)) return;
  const bool had_tolls = !world.congestion.empty();
  for (nav::CongestionCost& congestion_cost : world.congestion) {
    if (congestion_cost.seconds_left == 0) congestion_cost.cost *= 1 - fading;
    if (congestion_cost.seconds_left > 0 && congestion_cost.seconds_left <= census_period)
      congestion_cost.cost = 0;
    congestion_cost.seconds_left = std::max(congestion_cost.seconds_left - census_period, 0.0F);
  }
  world.next_stalls.clear();
  for (Body& body : world.bodies) {
    if (body.drive == Drive::coast) {
      if (body.wakeful == 0 && !body.has(trait::immovable)) charge_standing(world, body);
    } else if (body.drive == Drive::path && body.has(trait::goes_round) && body.walks() &&
               body.held_up >= jam_time && body.max_speed > 0 && !body.has(trait::aside)) {
      look_at_stalled(world, body);
    }
  }
  world.stalls.swap(world.next_stalls);
  std::ranges::sort(world.stalls, {}, &Stall::slot);
  merge_tolls(world);
  if (!had_tolls && world.congestion.empty()) return;
  for (Lane& lane : world.planner.lanes) lane.outdate();
}

}  // namespace throng::sim
