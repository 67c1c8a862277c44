// Where an agent is heading, for the single call and for bulk reads.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// The options have been checked.
SteeringInfo steering_of(const World& world, const HotAgent& agent, const SteeringOptions& options);

}  // namespace throng::sim
