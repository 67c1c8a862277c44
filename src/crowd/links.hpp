// Crossing off-mesh links.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// The agent has come to the link that is next in its corridor.
void start_crossing(World& world, std::uint32_t slot);

void move_along_link(Body& body, Crossing& crossing, float dt);

void end_crossing(World& world, std::uint32_t slot);

}  // namespace throng::sim
