// Traffic's part of an avoidance update.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Lets each of the chunk's `updating` look for a crush, a bottleneck, its place in a stream and
/// the end of its way. It writes only their own data, so chunks can run on any threads.
void look_at_traffic(Traffic& traffic, const Chunk& chunk);

}  // namespace throng::sim
