// When an agent dodges danger that moves, and how long its caution lasts.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

/// Sets the agent's dodge, or clears it if its way is free. `elapsed` is the time since it last
/// did. Returns whether there is danger to dodge.
bool plan_dodge(const Danger& danger, const HotAgent& agent, DangerState& state, Vec2 heading,
                float elapsed);

}  // namespace throng::sim
