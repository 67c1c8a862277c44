#include "crowd/motion/accelerate.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/integration.hpp"
#include "crowd/motion/right_of_way.hpp"
#include "crowd/motion/sleep.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// An agent counts on the one in front to keep this share of its speed.
constexpr float trust = 0.9F;
// The share of its speed that it keeps toward one who is oncoming, so that somebody gets through.
constexpr float insistence = 0.55F;
// The share that it keeps toward one who stands in its way.
constexpr float idle_share = 0.5F;
// The share that it keeps toward one who rests at its own goal.
constexpr float mate_share = 0.3F;
// The share that it keeps toward the one that it follows, after `creep_time` seconds of stuck time.
// Without that, a ring in which each follows the next would never move.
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

/// A pursuer does not shove its own target about, and the target does not make way for it.
bool pursues(const Motion& motion, const HotAgent& agent, const HotAgent& other) {
  return agent.has(flag::pursues) && motion.store.cold_of(agent).target.index == other.handle;
}

/// The share of its speed toward the other that an agent keeps, however near they are.
float right_of_way(const Motion& motion, const HotAgent& agent, const HotAgent& other,
                   Vec2 offset) {
  if (!agent.collides_with(other) || outranks(agent, other) || outweighs(agent, other)) return 1;
  // It queues behind one who waits, unless it is coming out of what that one waits for.
  const bool queues = other.has(flag::waits) && !agent.has(flag::makes_way) &&
                      dot(agent.intent.heading, motion.direction_of(other)) > 0;
  if (other.has(flag::immovable) || queues) return 0;
  if (!other.walks()) {
    const bool same_goal = agent.corner.margin == 0 && other.corner.margin == 0 &&
                           length_squared(other.corner.at - agent.corner.at) < square(agent.radius);
    return same_goal ? mate_share : idle_share;
  }

  if (file_in(agent, other)) return is_further_along(motion, agent, other) ? 1 : 0;
  if (dot(agent.intent.heading, other.intent.heading) < 0) return insistence;
  // Of two who go the same way, the one further along goes first.
  if (dot(offset, agent.intent.heading + other.intent.heading) <= 0) return 1;
  return follow_share * std::min(agent.stuck_time / creep_time, 1.0F);
}

/// `velocity`, less whatever would bring the agent too fast toward one on the line of its `wish`.
Vec2 give_way(const Motion& motion, const HotAgent& agent, const HotAgent& other, Vec2 wish,
              Vec2 velocity) {
  const Vec2 offset = other.place.at - agent.place.at;
  const float apart = std::max(length(offset), 1e-6F * agent.radius);
  const Vec2 toward = offset * (1 / apart);
  const float gap = std::max(apart - agent.radius - other.radius, 0.0F);
  const float safe = gap / headway + trust * std::max(dot(other.velocity, toward), 0.0F);
  const float closing = dot(velocity, toward);
  if (closing <= safe) return velocity;
  const bool spares = pursues(motion, agent, other) && agent.collides_with(other);
  const float share = spares ? 0 : right_of_way(motion, agent, other, offset);
  const float allowed = std::max(safe, share * dot(wish, toward));
  if (closing <= allowed) return velocity;
  return mix(velocity * (allowed / closing), velocity - toward * (closing - allowed), slip);
}

/// One who files into a passage behind another drops back before they touch, even from beside it.
Vec2 hang_back(const HotAgent& agent, const HotAgent& other, Vec2 velocity) {
  const float gap = distance(agent.place.at, other.place.at) - agent.radius - other.radius;
  const float pace = filing_trust * length(other.velocity) +
                     std::max(gap - filing_gap * agent.radius, 0.0F) / headway;
  // In a crush each may be waiting for another, so one who is stuck presses on.
  return limit_length(velocity,
                      pace + agent.max_speed * saturate(agent.stuck_time / filing_patience - 1));
}

/// How one who stands about, or meets a giant, gets off the line of a walker that presses on it. A
/// push alone would drive it along in front.
Vec2 sidestep(const Motion& motion, const HotAgent& agent, const HotAgent& other) {
  const Vec2 away = agent.place.at - other.place.at;
  const float radii = agent.radius + other.radius;
  if (!other.walks() || !agent.collides_with(other) ||
      length_squared(away) > square(1.1F * radii) ||
      dot(away, other.intent.heading) < 0.5F * radii || agent.priority > other.priority ||
      agent.mass >= square(giant_ratio) * other.mass) {
    return {};
  }
  if (pursues(motion, other, agent)) return {};
  const float speed = sidestep_share * std::min(agent.max_speed, other.intent.speed);
  const float aside = cross(other.intent.heading, away);
  const Vec2 way = right_of(other.intent.heading) * (aside > 0 ? 1.0F : -1.0F);
  const Vec2 clear = agent.place.at + way * (0.8F * radii - std::fabs(aside));
  const bool has_room =
      nav::raycast(motion.mesh, motion.space.rules(agent), agent.place, clear).reached();
  return way * (has_room ? speed : -speed);
}

/// Lists those near the agent for the contact solver, and returns the velocity to aim for.
Vec2 respect_neighbours(Motion& motion, Chunk& chunk, std::uint32_t index, Vec2 wish,
                        std::uint32_t& filled) {
  const HotAgent& agent = motion.store.hot[index];
  Found found;
  std::span<const std::uint32_t> near;
  if (agent.near_count == HotAgent::unlisted) {
    find_unlisted(motion.space, index, found);
    near = std::span(found.indices).first(found.count);
  } else {
    near = std::span(agent.near).first(agent.near_count);
  }
  const std::uint32_t first = filled;
  // Only a pile of agents on one spot can fill the chunk's list. It then parts a little later.
  near = near.first(std::min<std::size_t>(near.size(), chunk.room_after(filled, index)));
  const float squared_speed = agent.has(flag::avoids) ? length_squared(wish) : 0;
  const bool sidesteps = agent.drive == Drive::coast && agent.has(flag::avoids) &&
                         !agent.has(flag::packed | flag::halted | flag::immovable);
  Vec2 target = wish;
  for (const std::uint32_t other_index : near) {
    const HotAgent& other = motion.store.hot[other_index];
    if (!other.on_floor() || !agent.shares_floor(other)) [[unlikely]]
      continue;
    chunk.contacts[filled++] = {other_index & 0xffffff, 0};
    if (!other.walks() && agent.awake_steps == waking_steps) nudge(motion, agent, other_index);
    const Vec2 offset = other.place.at - agent.place.at;
    const bool ahead = dot(wish, offset) > 0;
    const bool in_line =
        square(cross(wish, offset)) < square(agent.radius + other.radius) * squared_speed;
    if (ahead & in_line) target = give_way(motion, agent, other, wish, target);
    if (file_in(agent, other) && !is_further_along(motion, agent, other))
      target = hang_back(agent, other, target);
    const bool dwarfed =
        other.radius >= giant_ratio * agent.radius && agent.walks() && outranks(other, agent);
    if (sidesteps || dwarfed)
      target = limit_length(target + sidestep(motion, agent, other), agent.max_speed);
  }
  motion.contact_ranges[index] = {first & 0xffff, (filled - first) & 0xffff};
  return target;
}

/// Stops an agent's particle at a wall, if another is close enough to run into it there.
void stop_at_wall(Motion& motion, Chunk& chunk, std::uint32_t index) {
  const HotAgent& agent = motion.store.hot[index];
  const Vec2 to = motion.particles[index].at;
  const float stride = distance(agent.place.at, to);
  const auto is_close = [&](Contact contact) {
    const HotAgent& other = motion.store.hot[contact.other];
    return length_squared(other.place.at - agent.place.at) <
           square(agent.radius + other.radius + stride);
  };
  if (std::ranges::none_of(chunk.contacts_of(motion.contact_ranges[index]), is_close)) return;
  motion.next_particles[index].at = motion.particles[index].at =
      nav::slide(motion.mesh, motion.space.rules(agent), agent.place, to).at;
}

/// Where an agent goes that something other than its own legs moves or holds back.
Vec2 special_move(Motion& motion, HotAgent& agent, Vec2 to) {
  if (agent.has(flag::kinematic)) return agent.place.at;
  if (agent.has(flag::oversize))
    update_walls(motion.space, agent, motion.space.surroundings[agent.handle]);
  if (!agent.has(flag::knocked)) return keep_clear(motion.space, agent, to);
  const Knock& knock = motion.knocks[agent.handle];
  to = agent.place.at + knock.direction * (knock.speed * motion.store.clock.dt);
  const Vec2 free = nav::raycast(motion.mesh, motion.space.rules(agent), agent.place, to).end.at;
  const Vec2 clear = keep_clear(motion.space, agent, free);
  if (distance(clear, to) > 0.01F * distance(agent.place.at, to) + 4 * motion.mesh.tolerance()) {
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
    special.push_back_if(
        agent.has(flag::knocked | flag::kinematic | flag::oversize | flag::near_obstacle), k);
  }
  chunk.accompanied.shrink_to(0);
  std::uint32_t filled = 0;
  for (const std::uint32_t k : accompanied) {
    const std::uint32_t index = chunk.awake[k];
    const HotAgent& agent = agents[index];
    const Vec2 wish{batch.target_x[k], batch.target_z[k]};
    const Vec2 target = respect_neighbours(motion, chunk, index, wish, filled);
    chunk.accompanied.push_back(index);
    batch.target_x[k] = target.x;
    batch.target_z[k] = target.z;
    const bool swerves = (target.x != wish.x) | (target.z != wish.z);
    batch.braking[k] = swerves ? agent.braking : batch.braking[k];
    if (agent.drive == Drive::coast && motion.contact_ranges[index].count >= hemmed_in) {
      batch.x[k] *= hemmed_momentum;
      batch.z[k] *= hemmed_momentum;
    }
  }
  integrate_velocities(batch, count, dt);
  for (std::uint32_t k = 0; k < count; ++k) {
    const std::uint32_t index = chunk.awake[k];
    const HotAgent& agent = agents[index];
    const Particle particle{agent.place.at + Vec2{batch.x[k], batch.z[k]} * dt, agent.radius};
    motion.particles[index] = particle;
    motion.next_particles[index] = particle;
  }
  Chunk::Members leaving;
  for (const std::uint32_t index : chunk.accompanied) {
    const HotAgent& agent = agents[index];
    const Vec2 stride = motion.particles[index].at - agent.place.at;
    leaving.push_back_if(length_squared(stride) > square(agent.edge_distance), index);
  }
  for (const std::uint32_t index : leaving) stop_at_wall(motion, chunk, index);
  for (const std::uint32_t k : special) {
    const std::uint32_t index = chunk.awake[k];
    HotAgent& agent = agents[index];
    if (!agent.on_floor()) continue;
    motion.next_particles[index].at = motion.particles[index].at =
        special_move(motion, agent, motion.particles[index].at);
  }
}

}  // namespace throng::sim
