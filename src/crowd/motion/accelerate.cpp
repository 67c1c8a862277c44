#include "crowd/motion/accelerate.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/integration.hpp"
#include "crowd/motion/right_of_way.hpp"
#include "crowd/motion/sleep.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// An agent keeps this share of its speed toward one who stands or comes the other way, and so edges
// past.
constexpr float insistence = 0.5F;
// In a crush, the one that was served first keeps this share, and the other none.
constexpr float crush_insistence = 0.7F;
// How much of the giving way is done by slipping sideways rather than by slowing. More lets a door
// pass more agents. A member of a formation slips less, or it would end up in the next file.
constexpr float free_slip = 0.7F;
constexpr float marching_slip = 0.5F;

/// The share of its speed toward the other that an agent keeps, however near they are.
float kept_share(const Motion& motion, std::uint32_t index, std::uint32_t other_index) {
  const HotAgent& agent = motion.store.hot[index];
  const HotAgent& other = motion.store.hot[other_index];
  if (!agent.collides_with(other)) return 1;
  if (motion.store.pursues(agent, other) || other.has(flag::immovable)) return 0;
  if (const Ruling& own = motion.ruling(index); own.turn != none) {
    const Ruling& theirs = motion.ruling(other_index);
    if (own.yields) return 0;
    if (theirs.yields || !are_fellows(agent, other)) {
      return own.turn < theirs.turn ? crush_insistence : 0;
    }
  }
  if (keeps_line(agent, other)) return 1;
  if (other.has(flag::waits) && dot(agent.intent.heading, motion.direction_of(other)) > 0) return 0;
  if (!other.walks() || dot(agent.intent.heading, other.intent.heading) < 0) return insistence;
  // Of two who go the same way, the one further along goes first.
  const Vec2 offset = other.place.at - agent.place.at;
  return dot(offset, agent.intent.heading + other.intent.heading) <= 0 ? 1 : 0;
}

/// `velocity`, less whatever would bring the agent too fast toward one on the line of its `wish`.
Vec2 give_way(const Motion& motion, std::uint32_t index, std::uint32_t other_index, Vec2 wish,
              Vec2 velocity) {
  const HotAgent& agent = motion.store.hot[index];
  const HotAgent& other = motion.store.hot[other_index];
  const Vec2 offset = other.place.at - agent.place.at;
  const float apart = std::max(length(offset), 1e-6F * agent.radius);
  const Vec2 toward = offset * (1 / apart);
  const float gap = std::max(apart - agent.radius - other.radius, 0.0F);
  const float safe = gap / headway + trust * std::max(dot(other.velocity, toward), 0.0F);
  const float closing = dot(velocity, toward);
  if (closing <= safe) return velocity;
  const float allowed = std::max(safe, kept_share(motion, index, other_index) * dot(wish, toward));
  if (closing <= allowed) return velocity;
  const float slip = agent.has(flag::marches) ? marching_slip : free_slip;
  return mix(velocity * (allowed / closing), velocity - toward * (closing - allowed), slip);
}

void follow_rulings(const Motion& motion, const Chunk& chunk, const Chunk::Members& accompanied,
                    Velocities& velocities) {
  if (motion.rulings.empty()) return;
  const std::uint32_t* ruling_of = motion.ruling_of.data();
  Chunk::Members ruled;
  for (const std::uint32_t index : accompanied) ruled.push_back_if(ruling_of[index] != none, index);
  for (const std::uint32_t index : ruled) {
    const Ruling& ruling = motion.ruling(index);
    Velocities::Wish& wish = velocities.wishes[index - chunk.begin];
    if (ruling.yields) velocities.braking[wish.row] = motion.store.hot[index].braking;
    if (!ruling.steers) continue;
    velocities.target_x[wish.row] = wish.x = ruling.velocity.x;
    velocities.target_z[wish.row] = wish.z = ruling.velocity.z;
  }
}

void respect_neighbours(Motion& motion, Chunk& chunk, Velocities& velocities) {
  const std::span<const HotAgent> agents = motion.store.hot;
  Encounters encounters;
  sift_contacts(motion, chunk, velocities, encounters);
  for (const std::uint32_t pair : encounters.with_standing) {
    const HotAgent& agent = agents[chunk.owner_of(pair)];
    if (agent.awake_steps == waking_steps) nudge(motion, agent, pair & contact::other_bits);
  }
  for (const std::uint32_t pair : encounters.in_the_way) {
    const std::uint32_t index = chunk.owner_of(pair);
    const Velocities::Wish& wish = velocities.wishes[index - chunk.begin];
    const Vec2 before{velocities.target_x[wish.row], velocities.target_z[wish.row]};
    const Vec2 target =
        give_way(motion, index, pair & contact::other_bits, {wish.x, wish.z}, before);
    if (target == before) continue;
    velocities.target_x[wish.row] = target.x;
    velocities.target_z[wish.row] = target.z;
    velocities.braking[wish.row] = agents[index].braking;
  }
}

/// Stops an agent's particle at a wall, if another is close enough to run into it there.
void stop_at_wall(Motion& motion, std::uint32_t index) {
  const HotAgent& agent = motion.store.hot[index];
  const Vec2 shift = motion.strides[index].shift;
  if (motion.mesh.depth(agent.place.poly, agent.place.at + shift) >= 0) return;
  const float stride = length(shift);
  const auto is_close = [&](std::uint32_t near) {
    const HotAgent& other = motion.store.hot[near];
    return length_squared(other.place.at - agent.place.at) <
               square(agent.radius + other.radius + stride) &&
           other.on_floor() && agent.shares_floor(other);
  };
  Found found;
  if (std::ranges::none_of(watched_by(motion.space, index, found), is_close)) return;
  motion.propose(index, along_walls(motion.space, agent, shift));
}

/// The shift of an agent that something other than its own legs moves or holds back.
Vec2 special_shift(Motion& motion, HotAgent& agent, Vec2 shift) {
  Space& space = motion.space;
  if (agent.has(flag::kinematic)) return {};
  if (agent.has(flag::oversize)) update_walls(space, agent, space.surroundings[agent.handle]);
  if (!agent.has(flag::knocked)) {
    return agent.has(flag::vehicle) ? drive(motion, agent) : keep_clear(space, agent, shift);
  }
  const Knock& knock = motion.knocks[agent.handle];
  const Vec2 whole = knock.direction * (knock.speed * motion.store.clock.dt);
  const nav::Ray ray =
      nav::raycast(motion.mesh, space.rules(agent), agent.place, agent.place.at + whole);
  const Vec2 clear = keep_clear(space, agent, whole * ray.fraction);
  if (!ray.reached() || distance(clear, whole) > 0.01F * length(whole)) {
    agent.deferred |= deferred::hit_wall;
  }
  return clear;
}

}  // namespace

void accelerate(Motion& motion, Chunk& chunk) {
  Velocities velocities;
  Company company;
  gather_wishes(motion, chunk, velocities, company);
  follow_rulings(motion, chunk, company.accompanied, velocities);
  respect_neighbours(motion, chunk, velocities);
  for (const std::uint32_t index : integrate(motion, chunk, velocities))
    stop_at_wall(motion, index);
  for (const std::uint32_t index : company.special) {
    motion.propose(index,
                   special_shift(motion, motion.store.hot[index], motion.strides[index].shift));
  }
}

}  // namespace throng::sim
