#include "crowd/motion/sleep.hpp"

namespace throng::sim {

namespace {

// Above this share of its top speed an agent walks freely.
constexpr float free_pace = 0.7F;

}  // namespace

void stagger_updates(HotAgent& agent) {
  agent.update_count = static_cast<std::uint8_t>(agent.handle);
  agent.update_in = avoidance_period * Random(agent.handle).next();
}

Chunk::Members list_awake(Motion& motion, Chunk& chunk) {
  Chunk::Members walkers;
  chunk.awake.shrink_to(0);
  chunk.updating.shrink_to(0);
  chunk.held_up.shrink_to(0);
  const std::span<HotAgent> agents = motion.store.hot;
  const float dt = motion.store.clock.dt;
  for (std::uint32_t index = chunk.begin; index < chunk.end; ++index) {
    HotAgent& agent = agents[index];
    if (agent.awake_steps == 0) {
      motion.particles[index] = motion.next_particles[index] = {agent.place.at, agent.radius};
      continue;
    }
    prefetch_ahead(agents, index);
    chunk.awake.push_back(index);
    if (!agent.walks()) continue;
    walkers.push_back(index);
    chunk.held_up.push_back_if(agent.has(flag::in_crush) | (agent.stuck_time > long_crush_time),
                               index);
    // Whose turn it is looks random to the processor, so this has no branches.
    const bool free = length_squared(agent.velocity) > square(free_pace * agent.max_speed);
    const float period =
        avoidance_period + (free_avoidance_period - avoidance_period) * static_cast<float>(free);
    const bool due = is_update_near(agent, dt);
    agent.update_in = std::max(agent.update_in - dt + period * static_cast<float>(due), 0.0F);
    agent.update_count = static_cast<std::uint8_t>(agent.update_count + due);
    agent.updates_now = due;
    chunk.updating.push_back_if(due, index);
  }
  return walkers;
}

void nudge(Motion& motion, const HotAgent& agent, std::uint32_t other_index) {
  const HotAgent& other = motion.store.hot[other_index];
  const float reach = (agent.radius + other.radius) * (1 - 2 * contact_slack) +
                      waking_steps * length(agent.velocity) * motion.store.clock.dt;
  if (length_squared(other.place.at - agent.place.at) < reach * reach &&
      other.collides_with(agent) && !other.has(flag::immovable)) {
    std::atomic_ref(motion.nudged[other_index]).store(1, std::memory_order_relaxed);
  }
}

void wake_now(Motion& motion, std::uint32_t index) {
  HotAgent& agent = motion.store.hot[index];
  agent.near_count = HotAgent::unlisted;
  if (std::exchange(agent.awake_steps, waking_steps) != 0) return;
  // The list stays in order, since each agent leaves room for the contacts of those after it.
  Chunk::Members& awake = motion.chunks[index / Chunk::size].awake;
  awake.push_back(index);
  std::rotate(std::upper_bound(awake.begin(), awake.end() - 1, index), awake.end() - 1,
              awake.end());
}

void wake_nudged(Motion& motion, const Chunk& chunk) {
  const std::span<std::uint8_t> nudged = motion.nudged;
  for (std::uint32_t index = chunk.begin; index < chunk.end; ++index) {
    if (nudged[index] == 0) continue;
    nudged[index] = 0;
    // One short of a full waking, so that it nudges others only if it moves.
    std::uint8_t& steps = motion.store.hot[index].awake_steps;
    steps = std::max<std::uint8_t>(steps, waking_steps - 1);
  }
}

}  // namespace throng::sim
