// Debug drawing: the agents, and what they see and plan.
#pragma once

#include "throng/debug_draw.hpp"

namespace throng::debug {

/// Every handle in the options must be alive.
void draw_agents(const Crowd& crowd, const DebugDrawOptions& options, DebugDrawer& drawer);

}  // namespace throng::debug
