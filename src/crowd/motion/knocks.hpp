// Knock-backs.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

void start_knock(Motion& motion, HotAgent& agent, Vec2 displacement, float seconds);
/// The agent is being knocked back. The last of `Motion::knocks` takes its entry's place.
void end_knock(Motion& motion, HotAgent& agent);

/// Slows those with less than a step to go, so that they go exactly as far as was asked.
void fit_knocks_to_step(Motion& motion);

/// Counts down after a step. Returns whether the knock-back's time is up.
bool run_down(Knock& knock, float dt);

}  // namespace throng::sim
