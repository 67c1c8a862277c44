#include "crowd/traffic/make_way.hpp"

#include <tuple>

#include "crowd/traffic/passages.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// The loser's passing place is at least this many times their two radii from the winner's way.
constexpr float passing_gap = 1.15F;
// In the two radii: places are tried at this spacing along that way, up to this far and this far
// beyond its end.
constexpr float place_spacing = 0.75F;
constexpr float farthest = 60;
constexpr float beyond_goal = 6;
// Within this many radii of its passing place, the loser is in it.
constexpr float aside_reach = 0.3F;
// The winner has come by when it has been within this many of the two radii of the passing point.
constexpr float passing_reach = 1.5F;
// Somebody this many of the two radii ahead has been met.
constexpr float meeting_gap = 1.5F;
// The loser waits for twice the time that the winner should need, and this many seconds more.
constexpr float extra_wait = 4;

using Way = SmallList<Vec2, 16>;

/// The winner's next corners, from where it is.
Way way_of(const Traffic& traffic, const HotAgent& winner, float extra) {
  Way way;
  way.push_back(winner.place.at);
  traffic.routing.each_stretch(winner, [&](Vec2 from, const nav::Corner& corner) {
    if (corner.at != from) way.push_back(corner.at);
    if (corner.kind == nav::CornerKind::end && !way.full()) {
      way.push_back(corner.at +
                    unit_or(corner.at - from, traffic.motion.direction_of(winner)) * extra);
    }
    return corner.kind == nav::CornerKind::turn && way.size() < most_local_corners;
  });
  return way;
}

/// The stretch of the way that is nearest a point, by its first corner, and the distance to it.
std::pair<std::uint32_t, float> nearest_stretch(const Way& way, Vec2 at) {
  std::pair<std::uint32_t, float> best(0, huge);
  for (std::uint32_t k = 0; k + 1 < way.size(); ++k) {
    const float far = std::sqrt(segment_distance_squared(at, way[k], way[k + 1]));
    if (far < best.second) best = {k, far};
  }
  return best;
}

bool is_free(const Traffic& traffic, const HotAgent& loser, Vec2 at) {
  const float room = 1.9F * loser.radius;
  for (const Yielding& one : traffic.yielding.all()) {
    const PathOverride* path =
        traffic.routing.overrides.find(traffic.store.agent(one.handle), flag::makes_way);
    if (path != nullptr && one.handle != loser.handle && distance(path->rest().back(), at) < room) {
      return false;
    }
  }
  bool free =
      !traffic.space.obstacles.index().cover({loser.radius, loser.height}, lift(at, loser.y));
  const ProximityGrid& grid = traffic.space.grid;
  grid.each_entry(at, {loser.radius, loser.radius}, [&](std::uint32_t entry) {
    const HotAgent& other = traffic.store.hot[grid.index[entry]];
    if (&other == &loser || other.walks() || !loser.shares_floor(other)) return;
    free &= distance(other.place.at, at) > 0.9F * (loser.radius + other.radius);
  });
  return free;
}

/// A place to wait beside a point of the way. The winner's left comes first.
bool find_passing_place(const Traffic& traffic, const HotAgent& loser, const Way& way,
                        nav::Place from, Vec2 along, float radii, Vec2& passing_place) {
  const float excess = traffic.space.excess(loser.radius);
  for (const float side : {-1.0F, 1.0F, -2.0F, 2.0F}) {
    const Vec2 outward = right_of(along) * std::copysign(1.0F, side);
    const float far = std::fabs(side) * passing_gap * radii;
    passing_place = from.at + outward * far;
    if (nav::raycast(traffic.mesh, traffic.space.rules(loser), from,
                     passing_place + outward * excess)
            .reached() &&
        nearest_stretch(way, passing_place).second >= radii &&
        is_free(traffic, loser, passing_place)) {
      return true;
    }
  }
  return false;
}

/// Fills in the path's corners, and the point at which the winner will come by.
bool plan_retreat(const Traffic& traffic, const HotAgent& loser, const Way& way, float radii,
                  PathOverride& plan, Vec2& passing_point) {
  const auto [first, apart] = nearest_stretch(way, loser.place.at);
  if (way.size() < 2) return false;
  Vec2 start = nearest_on_segment(loser.place.at, way[first], way[first + 1]);
  if (apart >= passing_gap * radii) {
    plan.add(loser.place.at);
    passing_point = start;
    return true;
  }
  nav::Place place = loser.place;
  float walked = 0;
  for (std::uint32_t k = first; k + 1 < way.size() && plan.count + 2 <= most_local_corners; ++k) {
    const Vec2 along = unit_or(way[k + 1] - start, {1, 0});
    const float size = distance(start, way[k + 1]);
    for (float at = 0; at < size; at += place_spacing * radii, walked += place_spacing * radii) {
      place = nav::slide(traffic.mesh, traffic.space.rules(loser), place, start + along * at);
      if (walked > farthest * radii || distance(place.at, start + along * at) > radii) return false;
      if (Vec2 passing_place;
          find_passing_place(traffic, loser, way, place, along, radii, passing_place)) {
        passing_point = place.at;
        plan.add(place.at);
        plan.add(passing_place);
        return true;
      }
    }
    start = way[k + 1];
    place = nav::slide(traffic.mesh, traffic.space.rules(loser), place, start);
    plan.add(start);
  }
  return false;
}

/// The agent for whose sake this one walks: itself, or the one that it makes way for.
std::uint32_t cause_of(const Traffic& traffic, const HotAgent& agent) {
  if (!agent.has(flag::makes_way)) return agent.handle;
  const AgentId winner = traffic.yielding[agent.handle].winner;
  return traffic.store.contains(winner) ? winner.index : agent.handle;
}

/// The lower goes first.
auto precedence(const Traffic& traffic, const HotAgent& agent) {
  const HotAgent& cause = traffic.store.agent(cause_of(traffic, agent));
  return std::tuple(!agent.has(flag::immovable), !agent.has(flag::makes_way), -cause.priority,
                    !cause.has(flag::has_turn), cause.handle);
}

bool can_make_way(const HotAgent& agent) {
  return agent.has(flag::takes_turns) && agent.drive != Drive::velocity && agent.max_speed > 0 &&
         !agent.has(flag::immovable | flag::paused | flag::knocked);
}

/// Whether the walker has no business beyond the one who stands there.
bool ends_here(const Traffic& traffic, const HotAgent& walker, const HotAgent& stander) {
  const Route& route = traffic.routing.route(walker);
  const Route& other = traffic.routing.route(stander);
  const float radii = walker.radius + stander.radius;
  if (walker.has(flag::makes_way) || stander.has(flag::waits)) return false;
  if (walker.has(flag::pursues) && traffic.store.cold_of(walker).target.index == stander.handle)
    return true;
  if (other.corridor.size != 0 && distance(other.end.at, route.end.at) < radii) return true;
  return route.corner_kind == nav::CornerKind::end &&
         distance(walker.place.at, route.end.at) <
             distance(walker.place.at, stander.place.at) - radii / 2;
}

void settle(Traffic& traffic, HotAgent& agent, HotAgent& other) {
  const std::uint32_t own_cause = cause_of(traffic, agent);
  const std::uint32_t other_cause = cause_of(traffic, other);
  if (own_cause == other_cause) return;
  const auto yields = [&](HotAgent& loser, std::uint32_t winner) {
    return can_make_way(loser) && loser.handle != winner &&
           make_way(traffic, loser, traffic.store.agent(winner));
  };
  if (!other.walks()) {
    if (!ends_here(traffic, agent, other)) yields(other, own_cause);
  } else if (precedence(traffic, agent) < precedence(traffic, other)) {
    if (!yields(other, own_cause) && !agent.has(flag::makes_way)) yields(agent, other_cause);
  } else if (!yields(agent, other_cause) && !other.has(flag::makes_way)) {
    yields(other, own_cause);
  }
}

bool winner_is_past(const Store& store, const HotAgent& agent, Yielding& yielding) {
  if (!store.contains(yielding.winner)) return true;
  const HotAgent& winner = store.agent(yielding.winner.index);
  if (winner.drive != Drive::path || winner.has(flag::makes_way | flag::paused)) return true;
  const float reach = passing_reach * (agent.radius + winner.radius);
  const bool near = distance(winner.place.at, yielding.passing_point) < reach;
  yielding.passed |= near ? 1U : 0U;
  return yielding.passed != 0 && !near;
}

}  // namespace

bool make_way(Traffic& traffic, HotAgent& loser, const HotAgent& winner) {
  Store& store = traffic.store;
  Routing& routing = traffic.routing;
  const bool has_corridor = routing.route(loser).has_corridor();
  if (winner.drive != Drive::path || !routing.route(winner).has_corridor()) return false;
  if ((store.has_order(loser) && !has_corridor) || loser.has(flag::around_danger)) return false;
  const float radii = loser.radius + winner.radius;
  PathOverride plan{.stops = 1};
  Yielding yielding{loser.handle, store.id_of(winner)};
  const Way way = way_of(traffic, winner, beyond_goal * radii);
  if (!plan_retreat(traffic, loser, way, radii, plan, yielding.passing_point)) return false;
  const float speed = std::max(std::min(loser.max_speed, winner.max_speed), 0.01F * radii);
  plan.seconds_left = extra_wait + 2 * distance(winner.place.at, yielding.passing_point) / speed;

  if (!has_corridor) routing.take_post(loser);
  routing.overrides.begin(loser, flag::makes_way, plan);
  traffic.yielding.put(yielding);
  store.set_halt(loser, flag::waits, false);
  store.set_drive(loser, Drive::path);
  return true;
}

void keep_making_way(Traffic& traffic, HotAgent& agent, const PathOverride& path) {
  Store& store = traffic.store;
  if (winner_is_past(store, agent, traffic.yielding[agent.handle]) || path.seconds_left <= 0) {
    stop_making_way(traffic, agent);
    store.wake(agent);
    return;
  }
  // One that others keep out of its place settles for less.
  const float reach = aside_reach * agent.radius * (1 + 4 * agent.stuck_time);
  if (path.on_last_leg() && distance(agent.place.at, path.corner()) < reach) {
    store.set_halt(agent, flag::waits_aside, true);
  }
}

void stop_making_way(Traffic& traffic, HotAgent& agent) {
  PathOverrides::end(agent, flag::makes_way);
  traffic.yielding.remove(agent.handle);
  traffic.store.set_halt(agent, flag::waits_aside, false);
}

void settle_meetings(Traffic& traffic, HotAgent& agent) {
  const std::uint32_t index = traffic.store.cold_of(agent).index;
  Found near;
  find_near(traffic.space.grid, agent, index, 2 * meeting_gap * agent.radius, most_contacts, near);
  sort_by_gap(near, agent.radius);
  for (std::uint32_t k = 0; k < near.count; ++k) {
    HotAgent& other = traffic.store.hot[near.indices[k]];
    const Vec2 offset = other.place.at - agent.place.at;
    if (!other.on_floor() || !agent.collides_with(other) || !other.collides_with(agent)) continue;
    if (dot(offset, agent.intent.heading) < 0.7F * length(offset)) continue;
    if (other.walks() && dot(other.intent.heading, agent.intent.heading) > -0.3F) return;
    const float width = traffic.space.passing_width(agent.radius, other.radius);
    const bool cramped =
        is_narrow(traffic.space, agent, other.place, agent.intent.heading, width) ||
        (agent.stuck_time > 0.5F &&
         is_narrow(traffic.space, agent, agent.place, agent.intent.heading, 2 * width));
    if (!cramped ||
        !nav::raycast(traffic.mesh, traffic.space.rules(agent), agent.place, other.place.at)
             .reached())
      continue;
    settle(traffic, agent, other);
    return;
  }
}

}  // namespace throng::sim
