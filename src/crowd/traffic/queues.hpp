// Waiting as a cost for the search, which shares out parallel doors and links.
//
// Once a second, those who wait or stand in a portal add to its congestion cost. In between the
// costs hold still, so that searches can share their trees.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

void weigh_queues(Traffic& traffic);

}  // namespace throng::sim
