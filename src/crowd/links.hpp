// Queueing at off-mesh links, and crossing them.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// The agent has come to the link that is next in its corridor.
void queue_at_link(World& world, std::uint32_t slot);

/// Moves those on links, and lets the next in each queue start.
void advance_crossings(World& world);

/// Null if the agent is at no link.
const Crossing* crossing_of(const World& world, std::uint32_t slot);

/// Puts an agent that is on a link at its end, and has it walk on.
void finish_crossing(World& world, std::uint32_t slot);

/// Reports that an agent has left its link. The caller then puts it on the floor.
void leave_link(World& world, std::uint32_t slot);

}  // namespace throng::sim
