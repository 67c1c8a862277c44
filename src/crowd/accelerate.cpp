// Choosing a speed behind whoever is in front, and changing velocity within the agent's limits.
#include "crowd/neighbours.hpp"
#include "crowd/phases.hpp"
#include "crowd/steer.hpp"
#include "crowd/tune.hpp"

namespace throng::sim {

namespace {

// It counts on the one in front to keep this share of its speed.
TUNE(trust, 0.8F);
// One who has the right of way keeps this share of its speed, so that somebody always goes first.
TUNE(insistence, 0.5F);
// One who does not walk is this many times as easy to push.
TUNE(idle_ease, 3);
// One who is held up gains about its own mass in this many seconds, each at its own rate, which
// breaks an even shoving match.
TUNE(stubborn_time, 1);
TUNE(hard_braking, 1);
TUNE(geometric, 1);
TUNE(packed_ease, 0.5F);
TUNE(mate_share, 0.3F);
TUNE(idle_share, 0.5F);
TUNE(first_share, 1);
TUNE(follow_share, 0);
TUNE(most_stubborn, 8);

float speed_behind_others(const World& world, std::uint32_t index, Vec2 heading, float speed) {
  const Body& body = world.bodies[index];
  float limit = speed;
  for (const std::uint32_t other_index : world.near_to(index)) {
    const Body& other = world.bodies[other_index];
    const Vec2 offset = other.place.at - body.place.at;
    const float ahead = dot(heading, offset);
    const float overlap = square(body.radius + other.radius) - square(cross(heading, offset));
    if (ahead <= 0 || overlap <= 0) continue;
    const float gap = std::max(ahead - std::sqrt(overlap), 0.0F);
    const float safe = gap / headway + trust * std::max(dot(other.velocity, heading), 0.0F);
    const bool follows = other.walks() && dot(other.wanted, body.wanted) >= 0;
    const bool ahead_of = geometric > 0 ? dot(offset, body.wanted + other.wanted) <= 0
                                        : std::pair(body.to_corner, body.slot) <
                                              std::pair(other.to_corner, other.slot);
    const float least =
        !other.walks() ? (body.margin == 0 && other.margin == 0 &&
                                  length_squared(other.corner - body.corner) < square(body.radius)
                              ? mate_share
                              : idle_share)
        : !follows     ? insistence
        : ahead_of     ? first_share
                       : follow_share;
    limit = std::min(limit, std::max(safe, least * speed));
  }
  return limit;
}

/// The part of a change that acts against the motion is limited by `braking`, and the rest by the
/// acceleration.
Vec2 change_velocity(const Body& body, Vec2 target, float braking, float dt) {
  const Vec2 change = target - body.velocity;
  const float against = std::min(dot(change, body.velocity), 0.0F);
  const float backward = against < 0 ? square(against) / length_squared(body.velocity) : 0;
  const float rest = std::max(length_squared(change) - backward, 0.0F);
  const float effort = backward / square(braking * dt) + rest / square(body.acceleration * dt);
  return effort <= 1 ? target : body.velocity + change * (1 / std::sqrt(effort));
}

float ease_of(const Body& body) {
  if (!body.walks()) return (body.has(trait::packed) ? packed_ease : idle_ease) / body.mass;
  if (body.held_up == 0) return 1 / body.mass;
  const float rate = (0.5F + Random(body.slot).next()) / stubborn_time;
  return 1 / (body.mass * (1 + rate * std::min(body.held_up, most_stubborn)));
}

}  // namespace

void accelerate(World& world, Chunk& chunk) {
  for (const std::uint32_t index : chunk.awake) {
    const Body& body = world.bodies[index];
    Vec2 target;
    float braking = planned_braking(body);
    if (body.walks()) {
      const float share = length(body.dodge);
      const Vec2 heading = share > 0 ? rotate(body.wanted, body.dodge * (1 / share)) : body.wanted;
      const float free_speed = body.wanted_speed * share;
      const float speed = body.has(trait::avoids)
                              ? speed_behind_others(world, index, heading, free_speed)
                              : free_speed;
      target = heading * speed;
      if (speed < free_speed) braking += hard_braking * (body.braking - braking);
    } else {
      braking = body.braking;
    }
    const Vec2 velocity = change_velocity(body, target, braking, world.dt);
    world.balls[index] = {body.place.at + velocity * world.dt, body.radius, ease_of(body)};
    world.next_balls[index] = world.balls[index];
  }
}

}  // namespace throng::sim
