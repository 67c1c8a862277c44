// Weighing lasting jams and standing agents, as tolls on the portals that they choke.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Makes the portal's toll at least this.
void raise_toll(World& world, const nav::Toll& toll);

}  // namespace throng::sim
