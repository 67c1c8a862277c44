#include "crowd/motion/accelerate.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/integration.hpp"
#include "crowd/motion/right_of_way.hpp"
#include "crowd/motion/sleep.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// An agent counts on the one in front to keep this share of its speed.
constexpr float trust = 0.9F;
// It keeps this share of its speed toward one who stands or comes the other way, and so edges past.
constexpr float insistence = 0.5F;
// In a crush, the one that was served first keeps this share, and the other none.
constexpr float crush_insistence = 0.7F;
// How much of the giving way is done by slipping sideways rather than by slowing.
constexpr float slip = 0.5F;
// One who is hemmed in by this many loses the speed that pushes gave it within this many seconds.
constexpr std::uint32_t hemmed_in = 5;
constexpr float hemmed_time = 1.0F / 15;

/// The share of its speed toward the other that an agent keeps, however near they are.
float kept_share(const Motion& motion, std::uint32_t index, std::uint32_t other_index) {
  const HotAgent& agent = motion.store.hot[index];
  const HotAgent& other = motion.store.hot[other_index];
  if (!agent.collides_with(other)) return 1;
  if (motion.store.pursues(agent, other) || other.has(flag::immovable)) return 0;
  if (const Ruling own = motion.ruling(index); own.turn != none) {
    const Ruling theirs = motion.ruling(other_index);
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
  return mix(velocity * (allowed / closing), velocity - toward * (closing - allowed), slip);
}

/// Lists those near the agent for the contact solver, and returns the velocity to aim for.
Vec2 respect_neighbours(Motion& motion, Chunk& chunk, std::uint32_t index, Vec2 wish,
                        std::uint32_t& filled) {
  const HotAgent& agent = motion.store.hot[index];
  Found found;
  std::span<const std::uint32_t> near = watched_by(motion.space, index, found);
  const std::uint32_t first = filled;
  // Only a pile of agents on one spot can fill the chunk's list. It then parts a little later.
  near = near.first(std::min<std::size_t>(near.size(), chunk.room_after(filled, index)));
  const float squared_speed = agent.has(flag::avoids) ? length_squared(wish) : 0;
  Vec2 target = wish;
  for (const std::uint32_t other_index : near) {
    const HotAgent& other = motion.store.hot[other_index];
    if (!other.on_floor() || !agent.shares_floor(other)) [[unlikely]] {
      continue;
    }
    chunk.contacts[filled++] = {other_index & 0xffffff, 0};
    if (!other.walks() && agent.awake_steps == waking_steps) nudge(motion, agent, other_index);
    const Vec2 offset = other.place.at - agent.place.at;
    const bool ahead = dot(wish, offset) > 0;
    const bool in_line =
        square(cross(wish, offset)) < square(agent.radius + other.radius) * squared_speed;
    if (ahead & in_line) target = give_way(motion, index, other_index, wish, target);
  }
  motion.contact_ranges[index] = {first & 0xffff, (filled - first) & 0xffff};
  return target;
}

/// Stops an agent's particle at a wall, if another is close enough to run into it there.
void stop_at_wall(Motion& motion, Chunk& chunk, std::uint32_t index) {
  const HotAgent& agent = motion.store.hot[index];
  const float stride = length(motion.shifts[index]);
  const auto is_close = [&](Contact contact) {
    const HotAgent& other = motion.store.hot[contact.other];
    return length_squared(other.place.at - agent.place.at) <
           square(agent.radius + other.radius + stride);
  };
  if (std::ranges::none_of(chunk.contacts_of(motion.contact_ranges[index]), is_close)) return;
  motion.propose(index, along_walls(motion.space, agent, motion.shifts[index]));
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
  // Short loops, so that the branches of one do not stall the arithmetic of another.
  IntegrationBatch batch;
  Chunk::Members accompanied;
  Chunk::Members special;
  const std::span<HotAgent> agents = motion.store.hot;
  const float dt = motion.store.clock.dt;
  const std::uint32_t count = chunk.awake.size();
  for (std::uint32_t k = 0; k < count; ++k) {
    prefetch_ahead(agents, chunk.awake[k]);
    const HotAgent& agent = agents[chunk.awake[k]];
    const bool walks = agent.walks();
    const Vec2 wish =
        rotate(agent.intent.heading, agent.avoidance) * (walks ? agent.intent.speed : 0);
    batch.target_x[k] = wish.x;
    batch.target_z[k] = wish.z;
    batch.x[k] = agent.velocity.x;
    batch.z[k] = agent.velocity.z;
    batch.acceleration[k] = agent.acceleration;
    batch.braking[k] = walks ? planned_braking(agent) : agent.braking;
    accompanied.push_back_if((agent.near_count != 0) & agent.on_floor(), k);
    constexpr std::uint32_t held_back =
        flag::knocked | flag::kinematic | flag::vehicle | flag::oversize | flag::near_obstacle;
    const bool could_tunnel = agent.max_speed * dt > agent.radius;
    special.push_back_if(could_tunnel || agent.has(held_back), k);
  }
  chunk.accompanied.shrink_to(0);
  std::uint32_t filled = 0;
  for (const std::uint32_t k : accompanied) {
    const std::uint32_t index = chunk.awake[k];
    const HotAgent& agent = agents[index];
    const Ruling ruling = motion.ruling(index);
    const Vec2 wish =
        ruling.turn != none ? ruling.velocity : Vec2{batch.target_x[k], batch.target_z[k]};
    const Vec2 target = respect_neighbours(motion, chunk, index, wish, filled);
    chunk.accompanied.push_back(index);
    batch.target_x[k] = target.x;
    batch.target_z[k] = target.z;
    const bool swerves = (target.x != wish.x) | (target.z != wish.z) | ruling.yields;
    batch.braking[k] = swerves ? agent.braking : batch.braking[k];
    if (agent.drive == Drive::coast && !ruling.yields &&
        motion.contact_ranges[index].count >= hemmed_in) {
      batch.x[k] *= saturate(1 - dt / hemmed_time);
      batch.z[k] *= saturate(1 - dt / hemmed_time);
    }
  }
  integrate_velocities(batch, count, dt);
  for (std::uint32_t k = 0; k < count; ++k) {
    motion.propose(chunk.awake[k], Vec2{batch.x[k], batch.z[k]} * dt);
  }
  Chunk::Members leaving;
  for (const std::uint32_t index : chunk.accompanied) {
    const float room = agents[index].edge_distance;
    leaving.push_back_if(length_squared(motion.shifts[index]) > square(room), index);
  }
  for (const std::uint32_t index : leaving) stop_at_wall(motion, chunk, index);
  for (const std::uint32_t k : special) {
    const std::uint32_t index = chunk.awake[k];
    HotAgent& agent = agents[index];
    if (agent.on_floor()) motion.propose(index, special_shift(motion, agent, motion.shifts[index]));
  }
}

}  // namespace throng::sim
