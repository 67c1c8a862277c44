// The one check of progress: is an agent getting nearer to its goal, and if not, why not?
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Seconds between the checks of one agent.
inline constexpr float progress_period = 1;

/// Starts afresh, for a new goal or after a jump.
void reset_progress(Traffic& traffic, const HotAgent& agent);
/// The agent has a new path to the same goal, which may be longer than the old one.
void note_new_path(Traffic& traffic, const HotAgent& agent);

/// Records why the agent does not get on, if it does not. Returns whether that has lasted so long,
/// with no moving queue to explain it, that it should give up. A lasting order never should.
bool check_progress(Traffic& traffic, HotAgent& agent);

}  // namespace throng::sim
