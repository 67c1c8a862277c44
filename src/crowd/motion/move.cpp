#include "crowd/motion/move.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/placement.hpp"

namespace throng::sim {

namespace {

// A walker faces the way that it moves only above this share of its top speed, along its heading.
// For a pursuer, who matches any pace, it is in radii a second.
constexpr float turning_share = 0.1F;
// A push against its motion of less than this many radii a second only stops an agent. Turning back
// at once would look like trembling.
constexpr float slight_push = 1.2F;
// Pushes that cancel leave less than this many radii a second, which must not keep it awake.
constexpr float least_drift = 0.01F;
// The cosine of the angle within which a wall is met head on.
constexpr float head_on = 0.7F;

/// The end of the step of one that walks.
void walk_on(HotAgent& agent, const Clock& clock) {
  const float progress = dot(agent.velocity, agent.intent.heading);
  note_pace(agent, progress < slow_share * agent.intent.speed, clock.dt);
  const float pace = agent.has(flag::pursues) ? agent.radius : agent.max_speed;
  if (progress > turning_share * pace) {
    turn_to(agent, unit_or(agent.velocity, agent.facing), clock);
  }
}

/// The end of the step of one that does not walk.
void stand(Motion& motion, HotAgent& agent, bool moved) {
  Store& store = motion.store;
  const ColdAgent& cold = store.cold_of(agent);
  if (moved && agent.has(flag::blocks_paths)) store.note_immovable_moved();
  const bool turns = !agent.has(flag::knocked | flag::vehicle) && agent.facing != cold.face;
  if (turns) turn_to(agent, cold.face, store.clock);
  if (!moved && !turns && !agent.has(flag::knocked)) {
    --agent.awake_steps;
    return;
  }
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

void move_vehicle(Motion& motion, HotAgent& agent, Vec2 shift, nav::Trail& trail) {
  if (shift != Vec2{}) shift = carry(motion, agent, shift, trail);
  finish_drive(motion, agent, shift);
  if (!agent.walks()) stand(motion, agent, shift != Vec2{});
}

void move_on_floor(Motion& motion, HotAgent& agent, Vec2 shift, nav::Trail& trail) {
  const Clock& clock = motion.store.clock;
  if (agent.has(flag::kinematic | flag::vehicle)) [[unlikely]] {
    if (agent.has(flag::vehicle)) return move_vehicle(motion, agent, shift, trail);
    return stand(motion, agent, agent.velocity != Vec2{});
  }
  const bool backward = dot(shift, agent.velocity) < 0;
  const bool slight = length_squared(shift) < square(slight_push * clock.dt * agent.radius);
  if ((backward & slight) && !agent.has(flag::knocked)) shift = {};
  if (!agent.walks() && !agent.has(flag::knocked) &&
      length_squared(shift) < square(least_drift * clock.dt * agent.radius))
    shift = {};
  if (shift != Vec2{}) shift = carry(motion, agent, shift, trail);
  agent.velocity = shift * (1 / clock.dt);
  if (agent.walks()) {
    walk_on(agent, clock);
  } else {
    stand(motion, agent, shift != Vec2{});
  }
}

}  // namespace

std::uint32_t move_agents(Motion& motion, const Chunk& chunk, std::uint32_t first,
                          CrossedPolygons& crossed) {
  const std::span<HotAgent> agents = motion.store.hot;
  const std::span<const Vec2> shifts = motion.shifts;
  for (std::uint32_t next = first; next < chunk.awake.size(); ++next) {
    if (crossed.polys.size() + nav::Trail::capacity > Chunk::size) return next;
    const std::uint32_t index = chunk.awake[next];
    prefetch_ahead(agents, index);
    if (!agents[index].on_floor()) continue;
    nav::Trail trail;
    move_on_floor(motion, agents[index], shifts[index], trail);
    if (trail.empty()) continue;
    crossed.agents.push_back({index, trail.size()});
    for (const nav::PolyIndex poly : trail) crossed.polys.push_back(poly);
  }
  return chunk.awake.size();
}

}  // namespace throng::sim
