// Whether anything stands between a place and an agent.
#pragma once

#include "crowd/space/space.hpp"

namespace throng::sim {

/// Whether a straight line leads to the agent on its own floor, over polygons that the filter
/// admits, and through no closed door or obstacle. An obstacle that `from` lies in does not count.
bool is_in_sight(const Space& space, FilterId filter, nav::Place from, const HotAgent& agent);

}  // namespace throng::sim
