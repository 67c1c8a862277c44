// Giving way to whoever is in front, and changing velocity within the agent's limits.
#include <atomic>

#include "crowd/neighbours.hpp"
#include "crowd/passages.hpp"
#include "crowd/phases.hpp"
#include "crowd/solids.hpp"
#include "crowd/steer.hpp"
#include "crowd/tune.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// It counts on the one in front to keep this share of its speed.
TUNE(trust, 0.9F);
// It keeps this share of its speed toward one who is oncoming, so that somebody gets through,
TUNE(insistence, 0.55F);
// toward one who stands in its way,
TUNE(idle_share, 0.5F);
// toward one who rests at its own goal,
TUNE(mate_share, 0.3F);
// and, once held up for `creep_time` seconds, toward the one that it follows. Without that, a ring
// in which each follows the next would never move.
TUNE(follow_share, 0.06F);
TUNE(creep_time, 2);

// How much of the giving way is done by slipping sideways rather than by slowing.
TUNE(slip, 0.55F);
// One who stands about steps aside at this share of the walker's speed.
TUNE(sidestep_share, 0.6F);
// One who is hemmed in by this many keeps only this share of the speed that pushes gave it.
constexpr std::uint32_t hemmed_in = 5;
TUNE(hemmed_momentum, 0.5F);
// One who stands about is this many times as easy to push.
TUNE(idle_ease, 3);
// One who is held up gains about its own mass in each of the first so many seconds, each at its
// own rate, which breaks an even shoving match.
TUNE(most_stubborn, 8);

/// A chaser does not shove its own quarry about, and the quarry does not make way for it.
bool chases(const World& world, const Body& body, const Body& other) {
  return body.has(trait::closes_in) && world.minds[body.slot].order.quarry.index == other.slot;
}

/// The share of its speed toward the other that a body keeps, however near they are.
float right_of_way(const Body& body, const Body& other, Vec2 offset) {
  if (!body.minds(other) || body.outranks(other) || body.outweighs(other)) return 1;
  // It queues behind one who waits, unless it is coming out of what that one waits for.
  const bool queues =
      other.has(trait::waits) && !body.has(trait::aside) && dot(body.wanted, other.wanted) > 0;
  if (other.has(trait::immovable) || queues) return 0;
  if (!other.walks()) {
    const bool same_goal = body.margin == 0 && other.margin == 0 &&
                           length_squared(other.corner - body.corner) < square(body.radius);
    return same_goal ? mate_share : idle_share;
  }
  if (file_in(body, other)) return is_further_along(body, other) ? 1 : 0;
  if (dot(body.wanted, other.wanted) < 0) return insistence;
  // Of two who go the same way, the one further along goes first.
  if (dot(offset, body.wanted + other.wanted) <= 0) return 1;
  return follow_share * std::min(body.held_up / creep_time, 1.0F);
}

/// `velocity`, less whatever would bring the body too fast toward one on the line of its `wish`.
Vec2 give_way(const World& world, const Body& body, const Body& other, Vec2 wish, Vec2 velocity) {
  const Vec2 offset = other.place.at - body.place.at;
  const float apart = std::max(length(offset), 1e-6F * body.radius);
  const Vec2 toward = offset * (1 / apart);
  const float gap = std::max(apart - body.radius - other.radius, 0.0F);
  const float safe = gap / headway + trust * std::max(dot(other.velocity, toward), 0.0F);
  const float closing = dot(velocity, toward);
  if (closing <= safe) return velocity;
  const bool spares = chases(world, body, other) && body.minds(other);
  const float share = spares ? 0 : right_of_way(body, other, offset);
  const float allowed = std::max(safe, share * dot(wish, toward));
  if (closing <= allowed) return velocity;
  return mix(velocity * (allowed / closing), velocity - toward * (closing - allowed), slip);
}

/// How one who stands about gets off the line of a walker that presses on it. A push alone would
/// drive it along in front.
Vec2 sidestep(const World& world, const Body& body, const Body& other) {
  const Vec2 away = body.place.at - other.place.at;
  const float radii = body.radius + other.radius;
  if (!other.walks() || !body.minds(other) || length_squared(away) > square(1.1F * radii) ||
      dot(away, other.wanted) < 0.5F * radii || body.outweighs(other) || body.outranks(other)) {
    return {};
  }
  if (chases(world, other, body)) return {};
  const float speed = sidestep_share * std::min(body.max_speed, other.wanted_speed);
  const float aside = cross(other.wanted, away);
  const Vec2 way = right_of(other.wanted) * (aside > 0 ? 1.0F : -1.0F);
  const Vec2 clear = body.place.at + way * (0.8F * radii - std::fabs(aside));
  const bool has_room = nav::raycast(world.mesh, world.rules(body), body.place, clear).reached();
  return way * (has_room ? speed : -speed);
}

/// Wakes one that the body is about to push, or keeps it awake.
void nudge(World& world, const Body& body, std::uint32_t other_index) {
  const Body& other = world.bodies[other_index];
  const float reach = (body.radius + other.radius) * (1 - 2 * contact_slack) +
                      waking_steps * length(body.velocity) * world.dt;
  if (length_squared(other.place.at - body.place.at) < reach * reach && other.minds(body) &&
      !other.has(trait::immovable)) {
    std::atomic_ref(world.nudged[other_index]).store(1, std::memory_order_relaxed);
  }
}

/// Lists those near the body for the contact solver, and returns the velocity to aim for.
Vec2 mind_others(World& world, std::uint32_t index, Vec2 wish, std::uint32_t& filled) {
  const Body& body = world.bodies[index];
  Found found;
  std::span<const std::uint32_t> near;
  if (body.near_count == Body::unlisted) {
    find_unlisted(world, index, found);
    near = std::span(found.bodies).first(found.count);
  } else {
    near = std::span(body.near).first(body.near_count);
  }
  const std::uint32_t first = filled;
  const float squared_speed = body.has(trait::avoids) ? length_squared(wish) : 0;
  const bool sidesteps = body.drive == Drive::coast && body.has(trait::avoids) &&
                         !body.has(trait::packed | trait::halted | trait::immovable);
  Vec2 target = wish;
  for (const std::uint32_t other_index : near) {
    const Body& other = world.bodies[other_index];
    if (!other.on_floor() || !body.shares_floor(other)) [[unlikely]]
      continue;
    world.contacts[filled++] = {other_index & 0xffffff, 0};
    if (!other.walks() && body.wakeful == waking_steps) nudge(world, body, other_index);
    const Vec2 offset = other.place.at - body.place.at;
    if ((dot(wish, offset) > 0) &
        (square(cross(wish, offset)) < square(body.radius + other.radius) * squared_speed)) {
      target = give_way(world, body, other, wish, target);
    }
    if (sidesteps) target += sidestep(world, body, other);
  }
  world.motions[index] = {first, filled - first};
  return target;
}

/// The part of a change that acts against the motion is limited by `braking`, and the rest by the
/// acceleration.
Vec2 change_velocity(const Body& body, Vec2 target, float braking, float dt) {
  const Vec2 change = target - body.velocity;
  const float against = std::min(dot(change, body.velocity), 0.0F);
  const float backward = square(against) / std::max(length_squared(body.velocity), 1e-30F);
  const float rest = std::max(length_squared(change) - backward, 0.0F);
  const float effort = backward / square(braking * dt) + rest / square(body.acceleration * dt);
  const Vec2 next = target - change * (1 - 1 / std::sqrt(std::max(effort, 1.0F)));
  // It stops before it turns back. Otherwise it would tremble between two who press on it.
  return next * static_cast<float>(dot(next, body.velocity) >= 0);
}

float ease_of(const Body& body) {
  if (body.has(trait::immovable)) return 0;
  if (!body.walks()) return (body.has(trait::packed | trait::halted) ? 1 : idle_ease) / body.mass;
  const float rate = 0.5F + static_cast<float>(body.slot * 0x9e3779b9U >> 24) / 256;
  return 1 / (body.mass * (1 + rate * std::min(body.held_up, most_stubborn)));
}

/// Where a body goes that something other than its own legs moves or holds back.
Vec2 special_move(World& world, Body& body, Vec2 to) {
  if (body.has(trait::host_moved)) return body.place.at;
  if (body.has(trait::oversize)) update_walls(world, body, world.minds[body.slot]);
  if (!body.has(trait::knocked)) return keep_clear(world, body, to);
  to = body.place.at + body.wanted * (body.wanted_speed * world.dt);
  const Vec2 free = nav::raycast(world.mesh, world.rules(body), body.place, to).end.at;
  const Vec2 clear = keep_clear(world, body, free);
  if (distance(clear, to) > 0.01F * distance(body.place.at, to) + 4 * world.mesh.tolerance()) {
    body.news |= news::hit_wall;
  }
  return clear;
}

}  // namespace

void accelerate(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t) {
  // Three short loops, so that the branches of the middle one do not stall the others' arithmetic.
  std::array<std::array<float, 3>, Chunk::size> aims;
  chunk.accompanied.shrink_to(0);
  for (const std::uint32_t index : chunk.awake) {
    const Body& body = world.bodies[index];
    const Vec2 wish = rotate(body.wanted, body.dodge) * (body.walks() ? body.wanted_speed : 0);
    aims[index - begin] = {wish.x, wish.z, body.walks() ? planned_braking(body) : body.braking};
    chunk.accompanied.push_back_if((body.near_count != 0) & body.on_floor(), index);
  }
  std::uint32_t filled = begin * Chunk::most_contacts;
  for (const std::uint32_t index : chunk.accompanied) {
    const auto [x, z, braking] = aims[index - begin];
    const Vec2 target = mind_others(world, index, {x, z}, filled);
    if (target != Vec2{x, z})
      aims[index - begin] = {target.x, target.z, world.bodies[index].braking};
  }
  for (const std::uint32_t index : chunk.awake) {
    const Body& body = world.bodies[index];
    const auto [x, z, braking] = aims[index - begin];
    Vec2 velocity = change_velocity(body, {x, z}, braking, world.dt);
    if (body.drive == Drive::coast && body.on_floor() && world.motions[index].count >= hemmed_in)
      velocity = velocity * hemmed_momentum;
    Ball ball{body.place.at + velocity * world.dt, body.radius, ease_of(body)};
    if (body.has(trait::knocked | trait::host_moved | trait::oversize | trait::near_solid))
        [[unlikely]] {
      if (body.on_floor()) ball.at = special_move(world, world.bodies[index], ball.at);
    }
    world.balls[index] = ball;
    world.next_balls[index] = ball;
  }
}

}  // namespace throng::sim
