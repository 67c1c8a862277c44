// When an agent dodges danger that moves, and how long its caution lasts.
#pragma once

#include "crowd/danger_data.hpp"

namespace throng::sim {

/// Sets the agent's dodge, or clears it if its way is free. `elapsed` is the time since it last
/// did. Returns whether there is danger to dodge.
bool plan_dodge(const World& world, const Body& body, Wary& wary, float elapsed);

}  // namespace throng::sim
