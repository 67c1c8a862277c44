// Local avoidance: choosing a velocity that leads past other agents.
#pragma once

#include <vector>

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// All that an avoidance update changes. An inspection passes copies.
struct Avoider {
  std::uint32_t index;
  HotAgent& agent;
  Surroundings& surroundings;
  Vec2& keep_right;
};

/// Queries the neighbours, and returns a value for `HotAgent::avoidance`. `log` receives the
/// scored samples.
Vec2 choose_avoidance(const Motion& motion, const ProximityGrid& grid, const Avoider& avoider,
                      std::vector<VelocitySample>* log);

/// The avoidance updates of the chunk's `updating`.
void avoid(Motion& motion, const Chunk& chunk);

}  // namespace throng::sim
