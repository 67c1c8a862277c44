// Weighing lasting jams and standing agents, as congestion on the portals that they choke.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Makes the portal's congestion_cost at least this.
void raise_toll(World& world, const nav::CongestionCost& congestion_cost);

}  // namespace throng::sim
