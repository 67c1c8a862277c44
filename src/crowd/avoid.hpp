// Choosing a way past other agents.
#pragma once

#include <vector>

#include "crowd/neighbours.hpp"

namespace throng::sim {

/// Surveys the neighbours, and returns the turn from the body's wanted direction, scaled by its
/// share of the wanted speed. `body` and `mind` may be copies. `log` receives the scored samples.
Vec2 think(const World& world, const Grid& grid, std::uint32_t index, Body& body, Mind& mind,
           std::vector<VelocitySample>* log);

}  // namespace throng::sim
