#include "crowd/motion/contacts.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/relaxation.hpp"
#include "crowd/motion/shares.hpp"

namespace throng::sim {

namespace {

// Enough to carry a push through a pack in a door. Most agents drop out after the first.
constexpr int contact_passes = 8;
constexpr std::uint32_t chunks_per_job = 4;

void run_pass(Motion& motion, Chunk& chunk) {
  for (const std::uint32_t index : relax(motion, chunk)) {
    const HotAgent& agent = motion.store.hot[index];
    Vec2& shift = motion.strides[index].shift;
    if (agent.has(flag::oversize | flag::near_obstacle))
      shift = keep_clear(motion.space, agent, shift);
    shift = along_walls(motion.space, agent, shift);
    motion.next_particles[index].at = agent.place.at + shift;
  }
}

}  // namespace

void solve_contacts(Motion& motion) {
  motion.each_chunk([&](Chunk& chunk) { pick_contacts(motion, chunk); }, chunks_per_job);
  const auto any_pressed = [&] {
    return std::ranges::any_of(motion.chunks,
                               [](const Chunk& chunk) { return !chunk.pressed.empty(); });
  };
  for (int pass = 0; pass < contact_passes && any_pressed(); ++pass) {
    motion.each_chunk([&](Chunk& chunk) { run_pass(motion, chunk); }, chunks_per_job);
    motion.particles.swap(motion.next_particles);
  }
}

}  // namespace throng::sim
