// Who and what is round an agent.
#pragma once

#include "crowd/grid_scan.hpp"
#include "crowd/world.hpp"

namespace throng::sim {

/// An agent keeps this many seconds of its speed between itself and the one in front.
inline constexpr float headway = 0.15F;

/// Finds the nearby walls again if the agent has moved on since they were found.
void update_walls(const World& world, const Body& body, Mind& mind);

/// The nearest others on its floor that no wall hides, nearest first. Its walls are up to date.
void find_neighbours(const World& world, const Grid& grid, std::uint32_t index, Mind& mind,
                     Found& found);

}  // namespace throng::sim
