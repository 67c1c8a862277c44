// How routes react to changes of the mesh, the filters, the doors and the obstacles.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Drops the searches that `Space::changes` meet, and notes for review what they may have opened.
void notice_floor_change(Routing& routing);

/// The agent has changed its height. It asks for a new path if that may matter.
void review_height(Routing& routing, const HotAgent& agent, float before);

/// How many polygons of the agent's corridor, from its own on, are still there and open to it.
std::uint32_t polygons_that_hold(const Routing& routing, const HotAgent& agent);

/// Goes through a share of the agents, and asks for a new path for each that could gain by what has
/// opened. They walk on meanwhile.
void review_routes(Routing& routing);

}  // namespace throng::sim
