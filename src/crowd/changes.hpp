// Having every layer follow a change of the mesh, a filter, a door or an obstacle.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Checks agents and corridors against a changed mesh, filter or door. Any call that reads an
/// agent's polygon must come after it.
void follow_changes(World& world);

/// Wakes whoever stands near an obstacle that has come or gone, and has walkers check their paths.
void notice_obstacle(World& world, ObstacleId obstacle);

}  // namespace throng::sim
