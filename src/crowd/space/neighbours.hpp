// Neighbour queries: who and what is around an agent.
#pragma once

#include "crowd/space/grid_scan.hpp"
#include "crowd/space/space.hpp"

namespace throng::sim {

/// An agent keeps this many seconds of its speed between itself and the one in front.
inline constexpr float headway = 0.15F;

/// The most agents that one can touch. Six of its own size fit around it, and 25 of a seventh.
inline constexpr std::uint32_t most_contacts = 32;

/// Finds the nearby walls again if the agent has moved on since they were found.
void update_walls(const Space& space, const HotAgent& agent, Surroundings& surroundings);

/// Finds about the eight nearest, and lists in `HotAgent::near` those that the agent must watch on
/// every step. Its walls are up to date. The query's range and gaps are filled in here.
void query_neighbours(const Space& space, const ProximityGrid& grid, HotAgent& agent,
                      Surroundings& surroundings, NeighbourQuery& query, Neighbourhood& around);

/// Those that an agent with no such list may touch or follow in this step.
void find_unlisted(const Space& space, std::uint32_t index, Found& found);

/// The ten nearest others on its floor that none of the walls hides, nearest first.
void find_neighbours(const Space& space, const ProximityGrid& grid, std::uint32_t index,
                     const nav::Walls& walls, Found& found);

}  // namespace throng::sim
