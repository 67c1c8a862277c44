// Putting agents on the floor.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Moves the body to the floor nearest `point`, or to `point` itself and off the mesh. The caller
/// then sees to its route, with `replan`.
void put_on_floor(World& world, std::uint32_t slot, Vec3 point);

/// Throws the agent's route away, and has it carry on with its order from where it stands. One
/// whose order has ended keeps its state.
void replan(World& world, std::uint32_t slot);

}  // namespace throng::sim
