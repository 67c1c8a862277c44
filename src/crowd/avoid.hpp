// Choosing a way past other agents.
#pragma once

#include <vector>

#include "crowd/neighbours.hpp"

namespace throng::sim {

/// The turn from the body's wanted direction, scaled by its share of the wanted speed. `body` may
/// be a copy. Its walls are up to date. `log` receives the scored samples.
Vec2 choose_dodge(const World& world, const Grid& grid, const Body& body, Mind& mind,
                  const Found& neighbours, std::vector<VelocitySample>* log);

}  // namespace throng::sim
