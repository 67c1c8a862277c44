// Collide and slide: a body's wanted move, against walls, obstacles and other agents.
#pragma once

#include "crowd/space/space.hpp"

namespace throng::sim {

/// `from` is where the agent stands. One that overlaps another may leave it, but go no deeper.
SlideInfo slide_among_agents(const Space& space, const HotAgent& agent, nav::Place from, Vec2 to);

}  // namespace throng::sim
