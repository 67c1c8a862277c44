#include "crowd/steer.hpp"

#include "crowd/passages.hpp"
#include "crowd/phases.hpp"
#include "nav/shortcut.hpp"

namespace throng::sim {

namespace {

// Corners are passed this many radii wide, where there is room, so that a turn can begin early.
constexpr float corner_margin = 0.8F;
// An agent slows for a corner so as to swing out by about this many radii at most.
constexpr float corner_swing = 3.5F;
// A turn begins up to this many margins before the corner.
constexpr float turn_lead = 4;
// A sharp corner is passed wider by this share of its turning circle.
constexpr float swing_margin = 0.2F;
// One who does not anticipate turns still misses the very corner, by this many radii.
constexpr float least_margin = 0.05F;
// Dodging can carry an agent out of sight of its corner. It looks again every so many thoughts,
constexpr std::uint32_t thoughts_between_corners = 4;
// and tries again to cut a corner that it could not cut before after this many.
constexpr std::uint32_t thoughts_between_shortcuts = 16;

// This many polygons of its corridor are watched for narrow passages.
constexpr std::size_t polygons_watched = 8;
// Above this share of its top speed it walks freely.
constexpr float easy_pace = 0.7F;

nav::Corner corner_after(const World& world, const Mind& mind, const nav::Corner& first) {
  if (first.kind != nav::CornerKind::turn) return first;
  return nav::next_corner(world.mesh, world.corridors.view(mind.corridor).first(first.index + 1),
                          first.at, mind.end.at);
}

bool take_shortcut(World& world, const Body& body, Mind& mind, const nav::Corner& first,
                   const nav::Corner& second) {
  if (first.kind != nav::CornerKind::turn || second.kind == nav::CornerKind::broken) return false;
  if (!body.has(trait::takes_shortcuts) || mind.shortcut_tried_at == first.at) return false;
  mind.shortcut_tried_at = first.at;
  nav::Shortcut shortcut;
  if (!nav::find_shortcut(world.mesh, world.route_rules(body, mind),
                          world.corridors.view(mind.corridor), body.place.at, first, second,
                          mind.shortcut_range, shortcut) ||
      shortcut.size() >= mind.corridor.capacity) {
    return false;
  }
  shortcut.apply(world.corridors.data(mind.corridor));
  mind.corridor.size = shortcut.size();
  return true;
}

/// Caches the corner `first` in the body, with what follows from the one after it.
void aim_at(const Mind& mind, const nav::Corner& first, const nav::Corner& second, float excess,
            Body& body) {
  const bool stops = mind.order.pass_distance == 0;
  body.corner = first.at;
  body.onward = {};
  body.margin = 0;
  body.run_on = first.kind == nav::CornerKind::link || !stops ? huge : -mind.stop_distance();
  if (first.kind != nav::CornerKind::turn) return;

  const Vec2 inbound = unit_or(first.at - body.place.at, body.wanted);
  body.onward = unit_or(second.at - first.at, inbound);
  body.run_on += distance(first.at, second.at) + distance(second.at, mind.end.at);
  float margin = least_margin * body.radius;
  if (body.has(trait::anticipates)) {
    const float sharpness = std::max(1 - dot(inbound, body.onward), 1e-6F);
    const float squared_speed = body.acceleration * corner_swing * body.radius / sharpness;
    body.run_on = std::min(body.run_on, squared_speed / (2 * planned_braking(body)));
    const float turning_radius =
        std::min(square(body.max_speed), squared_speed) / body.acceleration;
    margin =
        corner_margin * body.radius + swing_margin * turning_radius * std::min(sharpness, 1.0F);
  }
  body.margin = std::copysign(std::min(margin + excess, std::fabs(first.room) / 2), first.room);
}

/// Whether one of the corridor's next polygons has a bottleneck in which two of its size cannot
/// pass.
bool nears_narrows(const World& world, const Body& body, const Mind& mind) {
  const float width = passing_width(world, body.radius, body.radius);
  if (world.mesh.narrowest() >= width || !body.has(trait::takes_turns)) return false;
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  float narrowest = huge;
  for (const nav::PolyIndex poly : corridor.last(std::min(corridor.size(), polygons_watched))) {
    narrowest = std::min(narrowest, world.mesh.poly(poly).narrowest);
  }
  return narrowest < width;
}

/// Whether the agent can walk straight to its own place.
bool sees_stand(const World& world, const Body& body, const Mind& mind, const nav::Corner& first) {
  if (!mind.has_stand()) return false;
  const float lead = first.kind == nav::CornerKind::end ? huge : distance(mind.stand, mind.end.at);
  if (distance(body.place.at, mind.stand) > 2 * lead + body.radius) return false;
  const nav::Rules rules = world.route_rules(body, mind);
  const nav::Ray ray = nav::raycast(world.mesh, rules, body.place, mind.stand);
  const float rate = rules.cost(world.mesh.poly(mind.end.poly));
  const float own_rate = rules.cost(world.mesh.poly(body.place.poly));
  return distance(ray.end.at, mind.stand) < 0.01F * body.radius &&
         ray.cost <= 1.001F * std::max(rate, own_rate) * distance(body.place.at, mind.stand);
}

/// Whether the corner after the cached one has come into sight.
bool has_rounded_corner(const Body& body) {
  return cross(body.onward, body.place.at - body.corner) * body.margin < 0;
}

void update_corners(World& world, Body& body) {
  Mind& mind = world.minds[body.slot];
  const auto look = [&] {
    return nav::next_corner(world.mesh, world.corridors.view(mind.corridor), body.place.at,
                            mind.end.at);
  };
  const bool retries = body.thoughts % thoughts_between_shortcuts == 0;
  nav::Corner first = look();
  // Mostly it finds the corner that it had, and all that follows from that still holds.
  if (first.at == body.corner && first.kind == mind.corner_kind && body.corners_stale == 0 &&
      !retries && !mind.has_stand() && !has_rounded_corner(body)) {
    body.set(trait::narrow_ahead, nears_narrows(world, body, mind));
    return;
  }
  if (retries) mind.shortcut_tried_at = {huge, huge};
  nav::Corner second = corner_after(world, mind, first);
  // The bound keeps a step's cost even. What is left to cut is cut the next time.
  for (int cuts = 0; cuts < 4 && take_shortcut(world, body, mind, first, second); ++cuts) {
    first = look();
    second = corner_after(world, mind, first);
  }
  if (second.kind == nav::CornerKind::broken) body.news |= news::corridor_lost;
  const bool to_stand = sees_stand(world, body, mind, first);
  if (to_stand) first = {mind.stand};
  mind.corner_kind = first.kind;
  body.corners_stale = 0;
  body.set(trait::narrow_ahead, nears_narrows(world, body, mind));
  aim_at(mind, first, second, world.excess(body.radius), body);
}

}  // namespace

void head_for_corner(Body& body, float dt) {
  const Vec2 offset = body.corner - body.place.at;
  const float far = length(offset);
  body.to_corner = far;
  if (far > 1e-4F * body.radius) {
    // Along the tangent to a small circle round the corner.
    const float widest = body.has(trait::oversize) ? 0.98F : 0.7F;
    const float sine = std::clamp(body.margin / far, -widest, widest);
    body.wanted = rotate(offset * (1 / far), {std::sqrt(1 - sine * sine), -sine});
  } else if (body.margin != 0) {
    body.wanted = body.onward;
  }
  // Velocity lags behind the wish, so the wish turns early.
  const float lead = std::min(turn_lead * std::fabs(body.margin),
                              length_squared(body.velocity) / (2 * body.acceleration));
  if (far < lead && body.has(trait::anticipates) && !body.has(trait::oversize)) {
    body.wanted = unit_or(mix(body.onward, body.wanted, far / lead), body.wanted);
  }
  // The speed from which braking in whole steps stops it exactly at the end.
  const float room = std::max(far + body.run_on, 0.0F);
  const float half_step = planned_braking(body) * dt / 2;
  const float stoppable =
      std::sqrt(square(half_step) + 2 * planned_braking(body) * room) - half_step;
  body.wanted_speed = std::min({body.max_speed, stoppable, room / dt});
}

void steer(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t end) {
  // Who does what is as good as random, so the lists are made without branches.
  Chunk::Members on_path;
  Chunk::Members looking;
  chunk.awake.shrink_to(0);
  chunk.thinking.shrink_to(0);
  const float dt = world.dt;
  for (std::uint32_t index = begin; index < end; ++index) {
    Body& body = world.bodies[index];
    if (body.wakeful == 0) {
      world.balls[index] = world.next_balls[index] = {body.place.at, body.radius};
      continue;
    }
    chunk.awake.push_back(index);
    if (!body.walks()) continue;
    const bool easy = length_squared(body.velocity) > square(easy_pace * body.max_speed);
    const float period =
        think_period + (easy_think_period - think_period) * static_cast<float>(easy);
    const bool thinks = body.think_in < 1.5F * dt;
    body.think_in = std::max(body.think_in - dt + period * static_cast<float>(thinks), 0.0F);
    body.thoughts = static_cast<std::uint8_t>(body.thoughts + thinks);
    chunk.thinking.push_back_if(thinks, index);
    if (body.drive != Drive::path) continue;
    on_path.push_back(index);
    const bool due = thinks & (body.thoughts % thoughts_between_corners == 0);
    const bool stale = due | (body.corners_stale != 0) | has_rounded_corner(body);
    looking.push_back_if(stale & !body.has(trait::detours), index);
  }
  for (const std::uint32_t index : looking) prefetch(&world.minds[world.bodies[index].slot]);
  for (const std::uint32_t index : looking) {
    const nav::Corridor corridor =
        world.corridors.view(world.minds[world.bodies[index].slot].corridor);
    prefetch(&corridor.back());
  }
  for (const std::uint32_t index : looking) update_corners(world, world.bodies[index]);
  for (const std::uint32_t index : on_path) head_for_corner(world.bodies[index], dt);
}

}  // namespace throng::sim
