#include "crowd/make_way.hpp"

#include "crowd/detours.hpp"
#include "crowd/grid_scan.hpp"
#include "crowd/orders.hpp"
#include "crowd/passages.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// In the two radii. The loser stands at least this far from the winner's way,
constexpr float berth = 1.15F;
// and places are tried at this spacing along it, up to this far and this far beyond its end.
constexpr float place_spacing = 0.75F;
constexpr float farthest = 60;
constexpr float beyond_goal = 6;
// Somebody this many of the two radii ahead has been met.
constexpr float meeting_gap = 1.5F;
// The loser waits for twice the time that the winner should need, and this many seconds more.
constexpr float extra_wait = 4;

using Way = SmallList<Vec2, 16>;

/// The winner's next corners, from where it is.
Way way_of(const World& world, const Body& winner, float extra) {
  const Mind& mind = world.minds[winner.slot];
  Way way;
  way.push_back(winner.place.at);
  nav::each_stretch(world.mesh, world.corridors.view(mind.corridor), winner.place.at, mind.end.at,
                    [&](Vec2 from, const nav::Corner& corner) {
                      if (corner.at != from) way.push_back(corner.at);
                      if (corner.kind == nav::CornerKind::end && !way.full()) {
                        way.push_back(corner.at + unit_or(corner.at - from, winner.wanted) * extra);
                      }
                      return corner.kind == nav::CornerKind::turn && way.size() < Detour::capacity;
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

bool is_free(const World& world, const Body& loser, Vec2 at) {
  const float room = 1.9F * loser.radius;
  for (const Detour& detour : world.detours) {
    const Mind& mind = world.minds[detour.slot];
    if (detour.winner && detour.slot != loser.slot && mind.body != none &&
        world.bodies[mind.body].has(trait::aside) &&
        distance(detour.corners[detour.count - 1], at) < room) {
      return false;
    }
  }
  bool free = !world.obstacle_index.cover({loser.radius, loser.height}, lift(at, loser.y));
  const Grid& grid = world.grid;
  grid.each_entry(at, {loser.radius, loser.radius}, [&](std::uint32_t entry) {
    const Body& other = world.bodies[grid.body[entry]];
    if (&other == &loser || other.walks() || !loser.shares_floor(other)) return;
    free &= distance(other.place.at, at) > 0.9F * (loser.radius + other.radius);
  });
  return free;
}

/// A place to wait beside a point of the way. The winner's left comes first.
bool find_berth(const World& world, const Body& loser, const Way& way, nav::Place from, Vec2 along,
                float radii, Vec2& berth_at) {
  const float excess = world.excess(loser.radius);
  for (const float side : {-1.0F, 1.0F, -2.0F, 2.0F}) {
    const Vec2 outward = right_of(along) * std::copysign(1.0F, side);
    const float far = std::fabs(side) * berth * radii;
    berth_at = from.at + outward * far;
    if (nav::raycast(world.mesh, world.rules(loser), from, berth_at + outward * excess).reached() &&
        nearest_stretch(way, berth_at).second >= radii && is_free(world, loser, berth_at)) {
      return true;
    }
  }
  return false;
}

/// Fills in the detour's corners and its passing point.
bool plan_retreat(const World& world, const Body& loser, const Way& way, float radii,
                  Detour& plan) {
  const auto [first, apart] = nearest_stretch(way, loser.place.at);
  if (way.size() < 2) return false;
  Vec2 start = nearest_on_segment(loser.place.at, way[first], way[first + 1]);
  if (apart >= berth * radii) {
    plan.corners[plan.count++] = loser.place.at;
    plan.passing_point = start;
    return true;
  }
  nav::Place place = loser.place;
  float walked = 0;
  for (std::uint32_t k = first; k + 1 < way.size() && plan.count + 2 <= Detour::capacity; ++k) {
    const Vec2 along = unit_or(way[k + 1] - start, {1, 0});
    const float size = distance(start, way[k + 1]);
    for (float at = 0; at < size; at += place_spacing * radii, walked += place_spacing * radii) {
      place = nav::slide(world.mesh, world.rules(loser), place, start + along * at);
      if (walked > farthest * radii || distance(place.at, start + along * at) > radii) return false;
      if (Vec2 berth_at; find_berth(world, loser, way, place, along, radii, berth_at)) {
        plan.passing_point = place.at;
        plan.corners[plan.count++] = place.at;
        plan.corners[plan.count++] = berth_at;
        return true;
      }
    }
    start = way[k + 1];
    place = nav::slide(world.mesh, world.rules(loser), place, start);
    plan.corners[plan.count++] = start;
  }
  return false;
}

/// The agent for whose sake this one walks: itself, or the one that it makes way for.
std::uint32_t cause_of(const World& world, const Body& body) {
  if (!body.has(trait::aside)) return body.slot;
  const AgentId winner = world.detours[world.minds[body.slot].detour].winner;
  return world.contains(winner) ? winner.index : body.slot;
}

/// The lower goes first.
auto precedence(const World& world, const Body& body) {
  const Body& cause = world.body_of(cause_of(world, body));
  return std::tuple(!body.has(trait::immovable), !body.has(trait::aside), -cause.priority,
                    !cause.has(trait::has_turn), cause.slot);
}

bool can_make_way(const Body& body) {
  return body.has(trait::takes_turns) && body.drive != Drive::velocity && body.max_speed > 0 &&
         !body.has(trait::immovable | trait::paused | trait::knocked);
}

/// Whether the walker has no business beyond the one who stands there.
bool ends_here(const World& world, const Body& walker, const Body& stander) {
  const Mind& mind = world.minds[walker.slot];
  const Mind& other = world.minds[stander.slot];
  const float radii = walker.radius + stander.radius;
  if (walker.has(trait::aside) || stander.has(trait::waits)) return false;
  if (mind.order.kind == OrderKind::chase && mind.order.quarry.index == stander.slot) return true;
  if (other.corridor.size != 0 && distance(other.end.at, mind.end.at) < radii) return true;
  return mind.corner_kind == nav::CornerKind::end &&
         distance(walker.place.at, mind.end.at) <
             distance(walker.place.at, stander.place.at) - radii / 2;
}

void settle(World& world, const Body& body, const Body& other) {
  const std::uint32_t own_cause = cause_of(world, body);
  const std::uint32_t other_cause = cause_of(world, other);
  if (own_cause == other_cause) return;
  const auto yields = [&](const Body& loser, std::uint32_t winner) {
    return can_make_way(loser) && loser.slot != winner && make_way(world, loser.slot, winner);
  };
  if (!other.walks()) {
    if (!ends_here(world, body, other)) yields(other, own_cause);
  } else if (precedence(world, body) < precedence(world, other)) {
    if (!yields(other, own_cause) && !body.has(trait::aside)) yields(body, other_cause);
  } else if (!yields(body, other_cause) && !other.has(trait::aside)) {
    yields(other, own_cause);
  }
}

}  // namespace

bool make_way(World& world, std::uint32_t loser, std::uint32_t winner) {
  Body& body = world.body_of(loser);
  const Body& other = world.body_of(winner);
  Mind& mind = world.minds[loser];
  if (other.drive != Drive::path || world.minds[winner].corridor.size == 0) return false;
  if (mind.order.id != 0 && mind.corridor.size == 0) return false;
  const float radii = body.radius + other.radius;
  Detour plan{.slot = loser, .winner = world.id_of(winner)};
  if (!plan_retreat(world, body, way_of(world, other, beyond_goal * radii), radii, plan))
    return false;
  const float speed = std::max(std::min(body.max_speed, other.max_speed), 0.01F * radii);
  plan.seconds_left = extra_wait + 2 * distance(other.place.at, plan.passing_point) / speed;

  if (mind.corridor.size == 0) take_post(world, loser);
  begin_detour(world, loser) = plan;
  body.set(trait::aside, true);
  set_halt(world, body, trait::waits, false);
  set_drive(world, body, Drive::path);
  aim_at_detour(plan, body);
  return true;
}

void settle_meetings(World& world, std::uint32_t slot) {
  const std::uint32_t index = world.minds[slot].body;
  const Body& body = world.bodies[index];
  Found near;
  find_near(world.grid, body, index, 2 * meeting_gap * body.radius, Chunk::most_contacts, near);
  sort_by_gap(near, body.radius);
  for (std::uint32_t k = 0; k < near.count; ++k) {
    const Body& other = world.bodies[near.bodies[k]];
    const Vec2 offset = other.place.at - body.place.at;
    if (!other.on_floor() || !body.minds(other) || !other.minds(body)) continue;
    if (dot(offset, body.wanted) < 0.7F * length(offset)) continue;
    if (other.walks() && dot(other.wanted, body.wanted) > -0.3F) return;
    const float width = passing_width(world, body.radius, other.radius);
    const bool cramped =
        is_narrow(world, body, other.place, body.wanted, width) ||
        (body.held_up > 0.5F && is_narrow(world, body, body.place, body.wanted, 2 * width));
    if (!cramped ||
        !nav::raycast(world.mesh, world.rules(body), body.place, other.place.at).reached())
      continue;
    settle(world, body, other);
    return;
  }
}

}  // namespace throng::sim
