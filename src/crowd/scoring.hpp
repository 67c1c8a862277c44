// The vector kernel that scores candidate velocities.
#pragma once

#include <array>

#include "crowd/grid_scan.hpp"

namespace throng::sim {

/// What an agent weighs its candidates against. Positions are relative to its own.
struct Situation {
  struct Barrier {
    float x;
    float z;
    float along_x;
    float along_z;
    float depth;  ///< The agent's distance from its line, times its length.
  };

  const Discs* discs = nullptr;
  SmallList<Barrier, nav::Walls::capacity + 1> barriers;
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

/// Whether the wanted velocity meets a disc within the relevant time.
bool is_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time);

/// Fills in `impact` and `cost`.
void score(const Situation& situation, const AvoidanceDef& preset, Candidates& candidates);

/// The parts of a candidate's cost, for inspection.
VelocitySample explain(const Situation& situation, const AvoidanceDef& preset,
                       const Candidates& candidates, std::uint32_t index);

}  // namespace throng::sim
