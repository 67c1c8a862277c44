// Letting another by, in a lane that is too narrow to pass in.
//
// Priority alone drives the loser along the winner's own way, for as long as the lane lasts. So the
// loser walks back to the nearest passing place, such as a side branch, and waits there. If it
// has none, as in a dead end, both go back to a fork. These are the two moves of Push and Swap
// (Luna and Bekris, 2011).
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// If the agent has met another in such a lane, sends one of them, or both, to a passing place.
void settle_meeting(Traffic& traffic, HotAgent& agent);

/// For an agent whose override leads to a passing place: stops it there. Returns whether the other
/// has gone by.
bool has_let_by(Traffic& traffic, HotAgent& agent, PathOverride& path);

}  // namespace throng::sim
