// Walking given corners instead of the corridor's.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Gives the agent an empty detour, in the place of any that it has, for the caller to fill in.
Detour& begin_detour(World& world, std::uint32_t slot);

/// Has the body head for the detour's next corner.
void aim_at_detour(const Detour& detour, Body& body);

/// How an agent keeps out of blockers, with a margin as a share of its radius.
nav::Walker walker_of(const World& world, const Body& body, float margin);

}  // namespace throng::sim
