#include "crowd/motion/move.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/placement.hpp"
#include "crowd/motion/strides.hpp"

namespace throng::sim {

namespace {

// The cosine of the angle within which a wall is met head on.
constexpr float head_on = 0.7F;

/// The end of the step of one that does not walk.
void stand(Motion& motion, HotAgent& agent, bool moved) {
  Store& store = motion.store;
  const ColdAgent& cold = store.cold_of(agent);
  if (moved && agent.has(flag::blocks_paths)) store.note_immovable_moved();
  const bool turns = !agent.has(flag::knocked | flag::vehicle) && agent.facing != cold.face;
  if (turns) turn_to(agent, cold.face, store.clock);
  if (!moved && !turns && !agent.has(flag::knocked)) {
    if (--agent.awake_steps == 0) agent.marks |= mark::has_slept;
    return;
  }
  if (moved) agent.marks &= static_cast<std::uint8_t>(~mark::has_slept);
  agent.awake_steps = waking_steps;
  if (!motion.space.obstacles.moving().empty()) look_for_obstacles(motion, agent);
}

/// Moves an agent over the floor, and returns what the walls have left of the shift.
Vec2 carry(const Motion& motion, HotAgent& agent, Vec2 shift, nav::Trail& trail) {
  const Vec2 from = agent.place.at;
  const Vec2 owed = shift + agent.remainder;
  const Vec2 to = from + owed;
  agent.remainder = owed - (to - from);
  slide_to(motion.space, agent, to, trail);
  agent.changed_in = motion.store.clock.frame;
  if (agent.place.at == to) return shift;
  // A wall across its heading means that it has lost sight of its corner.
  const Vec2 blocked = unit_or(to - agent.place.at, {});
  if (dot(blocked, agent.intent.heading) > head_on) agent.corner_stale = 1;
  return less_blocked(shift, to - agent.place.at);
}

}  // namespace

std::uint32_t slide_agents(Motion& motion, const Chunk::Members& sliding, std::uint32_t first,
                           CrossedPolygons& crossed) {
  for (std::uint32_t next = first; next < sliding.size(); ++next) {
    if (crossed.polys.size() + nav::Trail::capacity > Chunk::size) return next;
    const auto poly_of = [&](std::uint32_t ahead) {
      return motion.store.hot[sliding[std::min(next + ahead, sliding.size() - 1)]].place.poly;
    };
    prefetch(&motion.mesh.poly(poly_of(8)));
    motion.mesh.prefetch_sides(poly_of(4));
    const std::uint32_t index = sliding[next];
    nav::Trail trail;
    Vec2& shift = motion.strides[index].shift;
    shift = carry(motion, motion.store.hot[index], shift, trail);
    if (trail.empty()) continue;
    crossed.agents.push_back({index, trail.size()});
    for (const nav::PolyIndex poly : trail) crossed.polys.push_back(poly);
  }
  return sliding.size();
}

void end_moves(Motion& motion, const Chunk& chunk) {
  for (const std::uint32_t index : end_strides(motion, chunk)) {
    HotAgent& agent = motion.store.hot[index];
    const Vec2 shift = motion.strides[index].shift;
    if (agent.has(flag::vehicle)) finish_drive(motion, agent, shift);
    if (agent.has(flag::kinematic)) {
      stand(motion, agent, agent.velocity != Vec2{});
    } else if (!agent.walks()) {
      stand(motion, agent, shift != Vec2{});
    } else if (!agent.has(flag::vehicle)) {
      turn_to(agent, unit_or(agent.velocity, agent.facing), motion.store.clock);
    }
  }
}

}  // namespace throng::sim
