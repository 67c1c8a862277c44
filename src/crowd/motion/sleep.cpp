#include "crowd/motion/sleep.hpp"

#include <cstring>

namespace throng::sim {

void list_awake(Motion& motion, Chunk& chunk) {
  const std::span<const HotAgent> agents = motion.store.hot;
  Chunk::Members& awake = chunk.awake;
  awake.shrink_to(0);
  for (std::uint32_t index = chunk.begin; index < chunk.end; ++index) {
    const HotAgent& agent = agents[index];
    if (agent.awake_steps != 0) {
      awake.push_back(index);
    } else {
      motion.propose(index, {});
    }
  }
}

void nudge(Motion& motion, const HotAgent& agent, std::uint32_t other_index) {
  const HotAgent& other = motion.store.hot[other_index];
  const float reach = (agent.radius + other.radius) * (1 - resting_slack) +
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
  const auto nudged = std::span(motion.nudged).subspan(chunk.begin, chunk.end - chunk.begin);
  if (std::memchr(nudged.data(), 1, nudged.size()) == nullptr) return;
  for (std::uint32_t index = chunk.begin; index < chunk.end; ++index) {
    if (std::exchange(nudged[index - chunk.begin], 0) == 0) continue;
    // One short of a full waking, so that it nudges others only if it moves.
    std::uint8_t& steps = motion.store.hot[index].awake_steps;
    steps = std::max<std::uint8_t>(steps, waking_steps - 1);
  }
}

}  // namespace throng::sim
