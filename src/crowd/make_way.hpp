// Stepping aside for another agent where there is no room to pass.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Sends the loser ahead of the winner, along the winner's way, to the first place beside it where
/// it can wait. Afterwards it carries on, or goes back. Returns false if there is no such place.
bool make_way(World& world, std::uint32_t loser, std::uint32_t winner);

/// Has the agent, or whoever is just ahead of it in a narrow place, make way.
void settle_meetings(World& world, std::uint32_t slot);

}  // namespace throng::sim
