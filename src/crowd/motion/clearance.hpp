// Keeping agents out of obstacles, and oversize agents out of walls.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Sets `flag::near_obstacle` if the agent may touch one before its next avoidance update.
void look_for_obstacles(const Motion& motion, HotAgent& agent);

/// Where an agent that makes for `to` in this step gets. One that is too deep in an obstacle or a
/// wall already walks out at its own speed. The walls of an oversize agent are up to date.
Vec2 keep_clear(const Space& space, const HotAgent& agent, Vec2 to);

/// The point near `place` at which the agent fits.
Vec2 clear_of_walls(const Space& space, const HotAgent& agent, nav::Place place);

}  // namespace throng::sim
