// Noticing that an agent has come to its goal or to a link, or has been pushed off its goal.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Whether an agent that came to rest at its goal is now too far from it.
bool is_displaced(const Routing& routing, const HotAgent& agent);

/// Raises the deferred flags of those that have just moved, and lists all who have any.
void check_arrivals(const Routing& routing, Chunk& chunk);

/// From how far away the agent takes a link.
float link_reach_of(const Routing& routing, const HotAgent& agent);

}  // namespace throng::sim
