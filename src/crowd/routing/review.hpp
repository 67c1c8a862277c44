// How routes react to changes of the mesh, the filters, the doors and the obstacles.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Drops all that searches knew of the floor, and has every path planned again soon.
void notice_floor_change(Routing& routing);

/// An obstacle has left its place, so the dead ends that it made may be open. If it is gone for
/// good, those on their way around it, or who stopped short of it, look again too.
void notice_obstacle_left(Routing& routing, bool for_good);

/// Whether the agent's goal and corridor are still there, and open to it.
bool route_holds(const Routing& routing, const HotAgent& agent);

/// Asks for every path again, if that is due.
void review_routes(Routing& routing);

}  // namespace throng::sim
