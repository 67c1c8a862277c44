// The step.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Lets this many seconds pass, in steps of at most `Settings::longest_step`, and fills in the
/// events and the figures that the host reads afterwards.
void advance(World& world, float seconds);

}  // namespace throng::sim
