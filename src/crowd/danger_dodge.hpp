// The short search in space and time, by which an agent gets past danger that moves.
#pragma once

#include "crowd/danger_data.hpp"

namespace throng::sim {

/// Sets the agent's dodge, or clears it if its way is free. `elapsed` is the time since it last
/// did.
void plan_dodge(const World& world, const Body& body, Wary& wary, float elapsed);

}  // namespace throng::sim
