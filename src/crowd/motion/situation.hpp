// What an agent weighs its candidate velocities against. Positions are relative to its own.
#pragma once

#include <array>

#include "crowd/space/grid.hpp"

namespace throng::sim {

/// The neighbours. Against one of them a candidate velocity `v` has the relative velocity
/// `v * gain - drift`. A gain above 1 is the reciprocity of RVO (van den Berg, Lin and Manocha,
/// 2008).
struct Discs {
  static constexpr std::uint32_t most_agents = 16;
  static constexpr std::uint32_t capacity = most_agents + ProximityGrid::block;
  using Column = std::array<float, capacity>;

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
    drift_z[count] = velocity.z;
    avoided |= 1U << count++;
  }

  std::uint32_t count = 0;
  std::uint32_t avoided = 0;  ///< A bit for each that the agent must get past.
  /// A bit for each that will not give way, but is slow enough to get around.
  std::uint32_t lumbering = 0;
  Column x;
  Column z;
  Column clearance;  ///< The squared distance less the squared sum of radii. Above zero.
  Column gain;
  Column drift_x;
  Column drift_z;
};

/// The walls that the agent remembers. The rest of each column is zero.
struct WallColumns {
  using Column = std::array<float, ProximityGrid::block>;

  Column x;  ///< Where it starts.
  Column z;
  Column along_x;
  Column along_z;
  Column depth;  ///< The agent's distance from its line, times its length. Negative behind it.
};

struct Situation {
  Discs discs;
  WallColumns walls;
  std::uint32_t near_walls = 0;   ///< A bit for each that it could reach within `wall_horizon`.
  WallColumns::Column per_depth;  ///< For those, about the reciprocal of the depth.
  Vec2 desired;                   ///< The unit direction that it would take if it were alone.
  Vec2 current;                   ///< The unit direction that it chose last.
  float speed = 0;
  float relevant_time = 0;  ///< It will have stopped or turned before a later impact.
  float wall_horizon = 0;
  /// One who will not give way drives it back. It has to get clear of that first, in any direction.
  bool is_driven_back = false;
};

}  // namespace throng::sim
