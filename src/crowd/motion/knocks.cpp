#include "crowd/motion/knocks.hpp"

#include "crowd/motion/clearance.hpp"

namespace throng::sim {

void start_knock(Motion& motion, HotAgent& agent, Vec2 displacement, float seconds) {
  motion.knocks.put({agent.handle, unit_or(displacement, agent.facing),
                     std::min(length(displacement) / seconds, max_coordinate), seconds});
  motion.store.set_halt(agent, flag::knocked, true);
  look_for_obstacles(motion, agent);
}

void end_knock(Motion& motion, HotAgent& agent) {
  THRONG_ASSERT(agent.has(flag::knocked));
  agent.velocity = {};
  motion.knocks.remove(agent.handle);
  motion.store.set_halt(agent, flag::knocked, false);
}

void fit_knocks_to_step(Motion& motion) {
  const float dt = motion.store.clock.dt;
  for (Knock& knock : motion.knocks.all()) {
    if (knock.seconds_left < dt) knock.speed *= knock.seconds_left / dt;
  }
}

bool run_down(Knock& knock, float dt) {
  knock.seconds_left -= dt;
  // What is left below a thousandth of a step is rounding error.
  return knock.seconds_left <= 1e-3F * dt;
}

}  // namespace throng::sim
