// The way that an agent takes while its search waits in the path queue.
//
// From polygon to polygon, it takes the portal that the search's heuristic likes best, for as long
// as that leads nearer the goal. With landmarks, that is mostly the first part of the true path.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Gives the agent a corridor for the next few seconds, and sees that its search is queued. Returns
/// how many polygons it has looked at.
std::uint32_t lay_coarse_route(Routing& routing, HotAgent& agent);

}  // namespace throng::sim
