// Giving way to whoever is in front, and changing velocity within the agent's limits.
#include <atomic>

#include "crowd/neighbours.hpp"
#include "crowd/passages.hpp"
#include "crowd/phases.hpp"
#include "crowd/solids.hpp"
#include "crowd/steer.hpp"
#include "crowd/strides.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// It counts on the one in front to keep this share of its speed.
constexpr float trust = 0.9F;
// It keeps this share of its speed toward one who is oncoming, so that somebody gets through,
constexpr float insistence = 0.55F;
// toward one who stands in its way,
constexpr float idle_share = 0.5F;
// toward one who rests at its own goal,
constexpr float mate_share = 0.3F;
// and, once held up for `creep_time` seconds, toward the one that it follows. Without that, a ring
// in which each follows the next would never move.
constexpr float follow_share = 0.06F;
constexpr float creep_time = 2;

// One who files in keeps this many radii behind, and to this share of the pace of the one ahead.
constexpr float filing_gap = 0.6F;
constexpr float filing_trust = 0.4F;
constexpr float filing_patience = 0.6F;  // Seconds.
// How much of the giving way is done by slipping sideways rather than by slowing.
constexpr float slip = 0.5F;
// One who stands about steps aside at this share of the walker's speed.
constexpr float sidestep_share = 0.6F;
// One who is hemmed in by this many keeps only this share of the speed that pushes gave it.
constexpr std::uint32_t hemmed_in = 5;
constexpr float hemmed_momentum = 0.5F;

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

/// One who files into a passage behind another drops back before they touch, even from beside it.
Vec2 hang_back(const Body& body, const Body& other, Vec2 velocity) {
  const float gap = distance(body.place.at, other.place.at) - body.radius - other.radius;
  const float pace = filing_trust * length(other.velocity) +
                     std::max(gap - filing_gap * body.radius, 0.0F) / headway;
  // In a crush each may be waiting for another, so one who is held up presses on.
  return limit_length(velocity,
                      pace + body.max_speed * saturate(body.held_up / filing_patience - 1));
}

/// How one who stands about, or meets a giant, gets off the line of a walker that presses on it. A
/// push alone would drive it along in front.
Vec2 sidestep(const World& world, const Body& body, const Body& other) {
  const Vec2 away = body.place.at - other.place.at;
  const float radii = body.radius + other.radius;
  if (!other.walks() || !body.minds(other) || length_squared(away) > square(1.1F * radii) ||
      dot(away, other.wanted) < 0.5F * radii || body.priority > other.priority ||
      body.mass >= square(giant_ratio) * other.mass) {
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
Vec2 mind_others(World& world, Chunk& chunk, std::uint32_t index, Vec2 wish,
                 std::uint32_t& filled) {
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
  // Only a pile of bodies on one spot can fill the chunk's list. It then parts a little later.
  near = near.first(std::min<std::size_t>(near.size(), chunk.room_after(filled, index)));
  const float squared_speed = body.has(trait::avoids) ? length_squared(wish) : 0;
  const bool sidesteps = body.drive == Drive::coast && body.has(trait::avoids) &&
                         !body.has(trait::packed | trait::halted | trait::immovable);
  Vec2 target = wish;
  for (const std::uint32_t other_index : near) {
    const Body& other = world.bodies[other_index];
    if (!other.on_floor() || !body.shares_floor(other)) [[unlikely]]
      continue;
    chunk.contacts[filled++] = {other_index & 0xffffff, 0};
    if (!other.walks() && body.wakeful == waking_steps) nudge(world, body, other_index);
    const Vec2 offset = other.place.at - body.place.at;
    const bool ahead = dot(wish, offset) > 0;
    const bool in_line =
        square(cross(wish, offset)) < square(body.radius + other.radius) * squared_speed;
    if (ahead & in_line) target = give_way(world, body, other, wish, target);
    if (file_in(body, other) && !is_further_along(body, other))
      target = hang_back(body, other, target);
    const bool dwarfed =
        other.radius >= giant_ratio * body.radius && body.walks() && other.outranks(body);
    if (sidesteps || dwarfed)
      target = limit_length(target + sidestep(world, body, other), body.max_speed);
  }
  world.motions[index] = {first, filled - first};
  return target;
}

/// Stops a body's ball at a wall, if another is close enough to run into it there.
void stop_at_wall(World& world, Chunk& chunk, std::uint32_t index) {
  const Body& body = world.bodies[index];
  const Vec2 to = world.balls[index].at;
  const float stride = distance(body.place.at, to);
  const auto is_close = [&](Contact contact) {
    const Body& other = world.bodies[contact.other];
    return length_squared(other.place.at - body.place.at) <
           square(body.radius + other.radius + stride);
  };
  if (std::ranges::none_of(chunk.contacts_of(world.motions[index]), is_close)) return;
  world.next_balls[index].at = world.balls[index].at =
      nav::slide(world.mesh, world.rules(body), body.place, to).at;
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

void accelerate(World& world, Chunk& chunk) {
  // Short loops, so that the branches of one do not stall the arithmetic of another.
  Strides strides;
  Chunk::Members accompanied;
  Chunk::Members special;
  const std::uint32_t count = chunk.awake.size();
  for (std::uint32_t k = 0; k < count; ++k) {
    const Body& body = world.bodies[chunk.awake[k]];
    const bool walks = body.walks();
    const Vec2 wish = rotate(body.wanted, body.dodge) * (walks ? body.wanted_speed : 0);
    strides.target_x[k] = wish.x;
    strides.target_z[k] = wish.z;
    strides.x[k] = body.velocity.x;
    strides.z[k] = body.velocity.z;
    strides.acceleration[k] = body.acceleration;
    strides.braking[k] = walks ? planned_braking(body) : body.braking;
    accompanied.push_back_if((body.near_count != 0) & body.on_floor(), k);
    special.push_back_if(
        body.has(trait::knocked | trait::host_moved | trait::oversize | trait::near_solid), k);
  }
  chunk.accompanied.shrink_to(0);
  std::uint32_t filled = 0;
  for (const std::uint32_t k : accompanied) {
    const std::uint32_t index = chunk.awake[k];
    const Body& body = world.bodies[index];
    const Vec2 wish{strides.target_x[k], strides.target_z[k]};
    const Vec2 target = mind_others(world, chunk, index, wish, filled);
    chunk.accompanied.push_back(index);
    strides.target_x[k] = target.x;
    strides.target_z[k] = target.z;
    const bool swerves = (target.x != wish.x) | (target.z != wish.z);
    strides.braking[k] = swerves ? body.braking : strides.braking[k];
    if (body.drive == Drive::coast && world.motions[index].count >= hemmed_in) {
      strides.x[k] *= hemmed_momentum;
      strides.z[k] *= hemmed_momentum;
    }
  }
  change_velocities(strides, count, world.dt);
  for (std::uint32_t k = 0; k < count; ++k) {
    const std::uint32_t index = chunk.awake[k];
    const Body& body = world.bodies[index];
    const Ball ball{body.place.at + Vec2{strides.x[k], strides.z[k]} * world.dt, body.radius};
    world.balls[index] = ball;
    world.next_balls[index] = ball;
  }
  Chunk::Members leaving;
  for (const std::uint32_t index : chunk.accompanied) {
    const Body& body = world.bodies[index];
    const Vec2 stride = world.balls[index].at - body.place.at;
    leaving.push_back_if(length_squared(stride) > square(body.inside), index);
  }
  for (const std::uint32_t index : leaving) stop_at_wall(world, chunk, index);
  for (const std::uint32_t k : special) {
    const std::uint32_t index = chunk.awake[k];
    Body& body = world.bodies[index];
    if (!body.on_floor()) continue;
    world.next_balls[index].at = world.balls[index].at =
        special_move(world, body, world.balls[index].at);
  }
}

}  // namespace throng::sim
