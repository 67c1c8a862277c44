// Who and what is round an agent.
#pragma once

#include "crowd/grid_scan.hpp"
#include "crowd/world.hpp"

namespace throng::sim {

/// An agent keeps this many seconds of its speed between itself and the one in front.
inline constexpr float headway = 0.15F;

/// Overlap up to this share of the two radii is left alone, so that a pack can come to rest.
inline constexpr float contact_slack = 0.03F;

/// Finds the nearby walls again if the agent has moved on since they were found.
void update_walls(const World& world, const Body& body, Mind& mind);

/// Looks at about the ten nearest, and lists in the body those that it must watch until it next
/// thinks. Its walls are up to date. `glance` has all but its range and gaps.
void survey(const World& world, const Grid& grid, Body& body, Mind& mind, Glance& glance,
            Sight& sight);

/// Those that a body with no list may touch or follow in this step.
void find_unlisted(const World& world, std::uint32_t index, Found& found);

/// The ten nearest others on its floor that no wall hides, nearest first.
void find_neighbours(const World& world, const Grid& grid, std::uint32_t index, const Mind& mind,
                     Found& found);

}  // namespace throng::sim
