// Telling a vehicle where its path leads. It cannot turn on the spot, so one corner is not enough.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Fills in `Vehicle::way`, once the intent has been made. It writes only the vehicle's own data.
void show_way_ahead(const Routing& routing, const HotAgent& agent);

}  // namespace throng::sim
