// Vector kernels that search the grid.
#pragma once

#include "crowd/grid.hpp"

namespace throng::sim {

/// Bodies that a scan found. The arrays are not initialised beyond `count`.
struct Found {
  static constexpr std::uint32_t capacity = 120;

  std::uint32_t count = 0;
  std::array<std::uint32_t, capacity + 2 * Grid::padding> bodies;
  std::array<float, capacity + 2 * Grid::padding> gaps;
};

/// Finds the others on a body's floor whose gap to it is below `range`. If there are more than
/// `most`, which is at most half of `Found::capacity`, it keeps the nearest.
void find_near(const Grid& grid, const Body& body, std::uint32_t index, float range,
               std::uint32_t most, Found& found);

/// As `find_near`, with the nearest first.
void find_nearest(const Grid& grid, const Body& body, std::uint32_t index, float range,
                  std::uint32_t most, Found& found);

/// A rectangle in front of a body.
struct Lookout {
  float ahead = 0;
  float left = 0;
  float right = 0;
  float opposed = 0;  ///< A heading is oncoming if its dot product with the body's is below this.
};

/// Finds those in the rectangle who walk toward the body, up to the capacity. It gives no gaps.
void find_oncoming(const Grid& grid, const Body& body, const Lookout& lookout, Found& found);

}  // namespace throng::sim
