// Chasing and following.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

inline bool is_running(const Body& quarry) {
  return length_squared(quarry.velocity) > square(0.5F * quarry.radius);
}

/// Whether a chaser that has come to rest is in the front ring, rather than waiting behind it.
bool is_within_reach(const World& world, std::uint32_t slot);

}  // namespace throng::sim
