// Walking round the block to a goal that lies beyond one who rests in a lane too narrow to pass in.
//
// Pushing would only swap their parts: each would push the other off its goal, for ever.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Gives the agent a way to the lane's other end, if it needs one and there is one nearby.
void loop_round(Traffic& traffic, HotAgent& agent);

}  // namespace throng::sim
