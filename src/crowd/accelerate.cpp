// Choosing a speed behind whoever is in front, and changing velocity within the agent's limits.
#include "crowd/neighbours.hpp"
#include "crowd/phases.hpp"
#include "crowd/steer.hpp"
#include "crowd/tune.hpp"

namespace throng::sim {

namespace {

// It counts on the one in front to keep this share of its speed.
TUNE(trust, 0.9F);
// One who has the right of way keeps this share of its speed, so that somebody always goes first.
TUNE(insistence, 0.55F);
// One who does not walk is this many times as easy to push.
TUNE(idle_ease, 3);
// One who is held up gains about its own mass in this many seconds, each at its own rate, which
// breaks an even shoving match.
TUNE(stubborn_time, 1);
TUNE(hard_braking, 1);
TUNE(use_dodge, 0);
TUNE(slip, 0.55F);
TUNE(creep_time, 2);
TUNE(packed_ease, 1);
TUNE(mate_share, 0.3F);
TUNE(idle_share, 0.5F);
TUNE(first_share, 1);
TUNE(follow_share, 0.06F);
TUNE(most_stubborn, 8);

/// `wish`, less whatever would bring the body too fast toward one who has the right of way.
Vec2 give_way(const World& world, std::uint32_t index, Vec2 wish) {
  const Body& body = world.bodies[index];
  Vec2 velocity = wish;
  for (const std::uint32_t other_index : world.near_to(index)) {
    const Body& other = world.bodies[other_index];
    const Vec2 offset = other.place.at - body.place.at;
    const float radii = body.radius + other.radius;
    if (dot(wish, offset) <= 0 ||
        square(cross(wish, offset)) >= square(radii) * length_squared(wish))
      continue;
    const float apart = length(offset);
    const Vec2 toward = offset * (1 / apart);
    const Vec2 own_way = use_dodge > 0 ? rotate(body.wanted, body.dodge) : body.wanted;
    const Vec2 its_way = use_dodge > 0 ? rotate(other.wanted, other.dodge) : other.wanted;
    float least = insistence;
    if (!other.walks()) {
      const bool mate = body.margin == 0 && other.margin == 0 &&
                        length_squared(other.corner - body.corner) < square(body.radius);
      least = mate ? mate_share : idle_share;
    } else if (dot(own_way, its_way) >= 0) {
      least = dot(offset, own_way + its_way) <= 0
                  ? first_share
                  : follow_share * saturate(body.held_up / creep_time);
    }
    const float safe = std::max(apart - radii, 0.0F) / headway +
                       trust * std::max(dot(other.velocity, toward), 0.0F);
    const float allowed = std::max(safe, least * dot(wish, toward));
    const float closing = dot(velocity, toward);
    if (closing <= allowed) continue;
    velocity = mix(velocity * (allowed / closing), velocity - toward * (closing - allowed), slip);
  }
  return velocity;
}

/// The part of a change that acts against the motion is limited by `braking`, and the rest by the
/// acceleration.
Vec2 change_velocity(const Body& body, Vec2 target, float braking, float dt) {
  const Vec2 change = target - body.velocity;
  const float against = std::min(dot(change, body.velocity), 0.0F);
  const float backward = against < 0 ? square(against) / length_squared(body.velocity) : 0;
  const float rest = std::max(length_squared(change) - backward, 0.0F);
  const float effort = backward / square(braking * dt) + rest / square(body.acceleration * dt);
  const Vec2 next = effort <= 1 ? target : body.velocity + change * (1 / std::sqrt(effort));
  // It stops before it turns back. Otherwise it would tremble between two who press on it.
  return dot(next, body.velocity) < 0 ? Vec2{} : next;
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
      const Vec2 wish = rotate(body.wanted, body.dodge) * body.wanted_speed;
      target = body.has(trait::avoids) ? give_way(world, index, wish) : wish;
      if (target != wish) braking += hard_braking * (body.braking - braking);
    } else {
      braking = body.braking;
    }
    const Vec2 velocity = change_velocity(body, target, braking, world.dt);
    world.balls[index] = {body.place.at + velocity * world.dt, body.radius, ease_of(body)};
    world.next_balls[index] = world.balls[index];
  }
}

}  // namespace throng::sim
