// Coming to rest at a goal that others share.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Whether an agent on a path is as near its goal as those who got there first let it come. It
/// belongs to an avoidance update.
bool is_near_enough(Traffic& traffic, std::uint32_t index);

/// Whether the agent is one of a pack that stands around its goal, and so can get no nearer.
bool stands_in_pack(const Traffic& traffic, const HotAgent& agent);

}  // namespace throng::sim
