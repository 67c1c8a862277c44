// Local avoidance: choosing a velocity that leads past other agents.
#pragma once

#include <vector>

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// All that an avoidance update changes. An inspection passes copies.
struct Avoider {
  std::uint32_t index;
  HotAgent* agent;
  Surroundings* surroundings;
};

inline constexpr std::uint32_t most_avoiders = 8;

/// Queries the neighbours of up to that many, and sets their `HotAgent::avoidance`. `log` receives
/// the scored samples.
void choose_avoidance(const Motion& motion, const ProximityGrid& grid,
                      std::span<const Avoider> avoiders, std::vector<VelocitySample>* log);

/// The avoidance updates of the chunk's `updating`.
void avoid(Motion& motion, const Chunk& chunk);

}  // namespace throng::sim
