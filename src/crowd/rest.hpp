// Coming to rest at a goal that others share, and going back to it after a push.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Whether an agent that walks to a goal is as near as those who got there first let it come.
bool joins_resting_crowd(const World& world, std::uint32_t index, Mind& mind);

/// Whether an agent that came to rest at its goal is now too far from it.
bool is_displaced(const Body& body, const Mind& mind);

}  // namespace throng::sim
