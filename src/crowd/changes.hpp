// Having every layer follow a change of the mesh, a filter, a door or an obstacle.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Checks agents and corridors against the changed floor. Any call that reads or keeps a polygon
/// must come after it.
void follow_changes(World& world);

}  // namespace throng::sim
