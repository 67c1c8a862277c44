// Coming to rest at a goal that others share.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Raises the deferred flags of those of the chunk's `updating` who are near a bottleneck, or as
/// near their goal as those who got there first let them come.
void look_at_traffic(Traffic& traffic, const Chunk& chunk);

/// Whether the agent is one of a pack that stands around its goal, and so can get no nearer.
bool stands_in_pack(const Traffic& traffic, const HotAgent& agent);

}  // namespace throng::sim
