// Mending a corridor without a search, when its agent or its goal has moved. The idea is that of
// Detour's dtPathCorridor.
#pragma once

#include "crowd/motion/move.hpp"
#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Keeps the corridor joined to an agent that has entered these polygons. It writes only that
/// agent's data and allocates nothing, and raises a deferred flag if the corridor lacks room.
void mend_start(Routing& routing, HotAgent& agent, std::span<const nav::PolyIndex> entered);
void mend_starts(Routing& routing, const CrossedPolygons& crossed);
/// Gives the corridor room for the next step's mending.
void make_corridor_room(Routing& routing, HotAgent& agent);

/// Whether a goal is near enough to the agent's present one for the corridor to be worth keeping.
bool is_near_goal(const Routing& routing, const HotAgent& agent, nav::Place goal);

/// Moves the agent's goal. Returns whether the corridor has been mended to lead there. If not, a
/// new path has been asked for.
bool move_goal(Routing& routing, HotAgent& agent, nav::Place goal);

/// A change of the floor has left only the first `count` polygons of the agent's corridor. It goes
/// on along those, or else straight on, until it has a new path to this goal.
void walk_on(Routing& routing, HotAgent& agent, std::uint32_t count, nav::Place goal);

/// Ends the corridor early, at a place in its polygon number `index`.
void cut_short(Routing& routing, HotAgent& agent, nav::Place end, std::uint32_t index);

}  // namespace throng::sim
