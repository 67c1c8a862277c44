// Finding the next corner of each corridor with the funnel algorithm, and cutting corners that
// have come into sight, as Detour's visibility optimisation does.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Brings `HotAgent::corner` up to date for those of the walkers who follow their corridors.
void update_corners(Routing& routing, const Chunk::Members& walkers);

}  // namespace throng::sim
