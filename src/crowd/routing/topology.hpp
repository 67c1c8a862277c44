// Improving the corridors of agents who were pushed off them, by a short search to rejoin further
// on. Detour calls this topology optimisation.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

void improve_topology(Routing& routing);

}  // namespace throng::sim
