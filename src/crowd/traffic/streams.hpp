// Streams keep their width round corners and waypoints, and go around those who rest.
//
// If all aimed at a corner, they would queue for that one point. So each takes a via point of its
// own, as far out as those abreast of it on the inside need. One who would walk into a resting pack
// takes a via point at its edge. The agent aims at that until it is level with it.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Gives an agent on a path a via point, moves that, or takes it away. It belongs to an avoidance
/// update, and writes only the agent's own data.
void keep_width(Traffic& traffic, HotAgent& agent);

}  // namespace throng::sim
