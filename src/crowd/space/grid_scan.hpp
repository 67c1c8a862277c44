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

/// How many of them no wall hides.
std::uint32_t count_in_sight(const Oncoming& oncoming, Vec2 eye, const nav::Walls& walls);

/// What an agent asks about its neighbours in an avoidance update.
struct NeighbourQuery {
  std::uint32_t index = 0;       ///< The agent's own.
  std::uint32_t ignored = none;  ///< The index of one that it does not avoid.
  float range = 0;               ///< The widest gap.
  Vec2 usual;                    ///< The velocity that others expect of it.
  float shared_dodge = 0;        ///< How much of its own turn it expects an oncoming one to match.
  float comfort = 1;             ///< Agents count as this many times their radii.
  float foresight = 0;           ///< Seconds until its next query.
  float near_gap = 0;            ///< It watches on every step those who may get this near by then.
  float near_gap_ahead = 0;      ///< The same for those in front.
};

/// The neighbours that an agent avoids, relative to it. Against one of them a candidate velocity
/// `v` has the relative velocity `v * gain - drift`. A gain above 1 is the reciprocity of RVO (van
/// den Berg, Lin and Manocha, 2008).
struct Discs {
  static constexpr std::uint32_t capacity = 16;
  using Column = std::array<float, capacity + 2 * ProximityGrid::block>;

  /// The least `clearance`, as a share of the squared sum of radii.
  static constexpr float least_clearance = 0.05F;

  /// Adds one that will not give way.
  void add(Vec2 offset, float radii, Vec2 velocity) {
    x[count] = offset.x;
    z[count] = offset.z;
    clearance[count] =
        std::max(length_squared(offset) - square(radii), least_clearance * square(radii));
    gain[count] = 1;
    drift_x[count] = velocity.x;
    drift_z[count++] = velocity.z;
  }

  std::uint32_t count = 0;
  Column x;
  Column z;
  Column clearance;  ///< The squared distance less the squared sum of radii. Above zero.
  Column gain;
  Column drift_x;
  Column drift_z;
};

/// Some agents, by their index in `Store::hot`.
struct Nearby {
  std::uint32_t count = 0;
  std::array<std::uint32_t, Discs::capacity + 2 * ProximityGrid::block> indices{};
};

/// Finds the others within the query's range. It stops once they are more than `Discs::capacity`.
void find_in_range(const ProximityGrid& grid, const HotAgent& agent, const NeighbourQuery& query,
                   Nearby& in_range);

/// Sorts out, of those in range, whom the agent avoids, and whom it watches until its next query.
void weigh_neighbours(std::span<const HotAgent> agents, const HotAgent& agent,
                      const NeighbourQuery& query, const nav::Walls& walls, const Nearby& in_range,
                      Discs& discs, Nearby& watched);

}  // namespace throng::sim
