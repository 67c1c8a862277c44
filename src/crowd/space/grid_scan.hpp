// Vector kernels that search the grid. They see the agents on the searcher's floor.
#pragma once

#include "crowd/space/grid.hpp"

namespace throng::sim {

/// Agents that a scan found. The arrays are not initialised beyond `count`.
struct Found {
  static constexpr std::uint32_t capacity = 120;

  std::uint32_t count = 0;
  std::array<std::uint32_t, capacity + 2 * ProximityGrid::block> indices;  ///< In `Store::hot`.
  std::array<float, capacity + 2 * ProximityGrid::block> gaps;
};

/// Finds the others whose gap to an agent is below `range`. If there are more than `most`, which is
/// at most half of `Found::capacity`, it keeps the nearest, or any that cover its centre.
void find_near(const ProximityGrid& grid, const HotAgent& agent, std::uint32_t index, float range,
               std::uint32_t most, Found& found);

/// Puts the nearest first.
void sort_by_gap(Found& found, float radius);

/// A rectangle in front of an agent.
struct Lookout {
  float ahead = 0;
  float left = 0;
  float right = 0;
  float opposed = 0;  ///< A heading is oncoming if its dot product with the agent's is below this.
};

/// Finds those in the rectangle who walk toward the agent and whom it must avoid. It writes their
/// offsets from the agent, and stops at `Oncoming::enough`.
struct Oncoming {
  static constexpr std::uint32_t enough = 24;

  std::uint32_t count = 0;
  std::array<float, enough + 2 * ProximityGrid::block> x;
  std::array<float, enough + 2 * ProximityGrid::block> z;
};
void find_oncoming(const ProximityGrid& grid, std::span<const HotAgent> agents,
                   const HotAgent& agent, const Lookout& lookout, Oncoming& oncoming);

}  // namespace throng::sim
