// The vector kernel that scores candidate velocities.
#pragma once

#include <array>

#include "crowd/agent_data.hpp"

namespace throng::sim {

/// What an agent weighs its candidates against. Positions are relative to its own.
struct Situation {
  static constexpr std::uint32_t most_neighbours = 10;

  /// Against this disc a candidate `v` has the relative velocity `v * gain - drift`.
  struct Disc {
    float x;
    float z;
    float clearance;  ///< The squared distance less the squared sum of radii. Above zero.
    float gain;
    float drift_x;
    float drift_z;
  };
  struct Barrier {
    float x;
    float z;
    float along_x;
    float along_z;
    float depth;  ///< The agent's distance from its line, times its length.
  };

  SmallList<Disc, most_neighbours> discs;
  SmallList<Barrier, nav::Walls::capacity> barriers;
  Vec2 wanted;  ///< Unit directions.
  Vec2 current;
  float speed = 0;
  float relevant_time = 0;  ///< It will have stopped or turned before a later impact.
  float wall_horizon = 0;
};

struct Candidates {
  static constexpr std::uint32_t capacity = AvoidanceDef::max_candidates;
  using Lane = std::array<float, capacity>;

  std::uint32_t count = 0;  ///< A multiple of eight.
  Lane x;
  Lane z;
  Lane impact;  ///< Seconds, at most the horizon.
  Lane cost;
};

/// Fills in `impact` and `cost`.
void score(const Situation& situation, const AvoidanceDef& preset, Candidates& candidates);

/// The parts of a candidate's cost, for inspection.
VelocitySample explain(const Situation& situation, const AvoidanceDef& preset,
                       const Candidates& candidates, std::uint32_t index);

}  // namespace throng::sim
