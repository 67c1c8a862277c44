// A census of lasting jams and standing agents, which become congestion costs on the portals that
// they choke.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Returns false if no census is due in this step. Otherwise count every agent, and then end it.
bool begin_census(Traffic& traffic);
/// Returns whether the agent has been stuck for so long that it should give up.
bool count_in_census(Traffic& traffic, const HotAgent& agent);
void end_census(Traffic& traffic);

}  // namespace throng::sim
