// Vector kernels that search the grid. They see the bodies on the searcher's floor.
#pragma once

#include "crowd/grid.hpp"

namespace throng::sim {

/// Bodies that a scan found. The arrays are not initialised beyond `count`.
struct Found {
  static constexpr std::uint32_t capacity = 120;

  std::uint32_t count = 0;
  std::array<std::uint32_t, capacity + 2 * Grid::block> bodies;
  std::array<float, capacity + 2 * Grid::block> gaps;
};

/// Finds the others whose gap to a body is below `range`. If there are more than `most`, which is
/// at most half of `Found::capacity`, it keeps the nearest.
void find_near(const Grid& grid, const Body& body, std::uint32_t index, float range,
               std::uint32_t most, Found& found);

/// Puts the nearest first.
void sort_by_gap(Found& found, float radius);

/// A rectangle in front of a body.
struct Lookout {
  float ahead = 0;
  float left = 0;
  float right = 0;
  float opposed = 0;  ///< A heading is oncoming if its dot product with the body's is below this.
};

/// Counts those in the rectangle, and in sight, who walk toward the body.
std::uint32_t count_oncoming(const Grid& grid, const Body& body, const Lookout& lookout,
                             const nav::Walls& walls);

/// How a body looks at its neighbours when it thinks.
struct Glance {
  std::uint32_t index = 0;
  std::uint32_t ignored = none;  ///< A body that it does not steer round.
  float range = 0;
  Vec2 usual;                ///< The velocity that others expect of it.
  float shared_dodge = 0;    ///< How much of its own dodge it expects an oncoming one to match.
  float comfort = 1;         ///< Bodies count as this many times their radii.
  float foresight = 0;       ///< Seconds until it next thinks.
  float near_gap = 0;        ///< It must watch on every step those who may get this near by then,
  float near_gap_ahead = 0;  ///< or this near if they are in front.
};

/// The neighbours that a body steers round, relative to it. Against one of them a candidate
/// velocity `v` has the relative velocity `v * gain - drift`.
struct Discs {
  static constexpr std::uint32_t capacity = 16;
  using Lane = std::array<float, capacity + 2 * Grid::block>;

  std::uint32_t count = 0;
  Lane x;
  Lane z;
  Lane clearance;  ///< The squared distance less the squared sum of radii. Above zero.
  Lane gain;
  Lane drift_x;
  Lane drift_z;
};

struct Sight {
  /// How many are in range. If more than `Discs::capacity`, the rest is incomplete.
  std::uint32_t in_range = 0;
  Discs discs;
  std::uint32_t near_count = 0;
  std::array<std::uint32_t, Discs::capacity + 2 * Grid::block> near;
};

/// One scan for everything that a body needs to know of others until it next thinks.
void look_around(const Grid& grid, const Body& body, const Glance& glance, const nav::Walls& walls,
                 Sight& sight);

}  // namespace throng::sim
