// Stepping into a passing place for another agent, where there is no room to pass.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Sends the loser ahead of the winner, along the winner's way, to the first place beside it where
/// it can wait. Afterwards it carries on, or goes back. Returns false if there is no such place.
bool make_way(Traffic& traffic, HotAgent& loser, const HotAgent& winner);

/// Has a walker, or whoever is just ahead of it in a narrow place, make way.
void settle_meetings(Traffic& traffic, HotAgent& agent);

/// Has one who makes way wait in its passing place, and ends that once the winner is past.
void keep_making_way(Traffic& traffic, HotAgent& agent, const PathOverride& path);

void stop_making_way(Traffic& traffic, HotAgent& agent);

}  // namespace throng::sim
