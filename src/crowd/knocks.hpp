// Agents that are being knocked back. Each keeps the motion in `wanted` and `wanted_speed`.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

void start_knock(World& world, std::uint32_t slot, Vec2 displacement, float seconds);
void end_knock(World& world, std::uint32_t slot, bool hit_wall);

/// Counts down after a step, and ends those whose time is up.
void advance_knocks(World& world);

/// Slows those with less than a step to go, so that they go exactly as far as was asked.
void fit_knocks_to_step(World& world);

}  // namespace throng::sim
