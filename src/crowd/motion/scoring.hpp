// The SIMD kernel that scores candidate velocities by their time to collision.
#pragma once

#include <array>

#include "crowd/space/grid_scan.hpp"

namespace throng::sim {

/// What an agent weighs its candidates against. Positions are relative to its own.
struct Situation {
  struct Wall {
    float x;
    float z;
    float along_x;
    float along_z;
    float depth;  ///< The agent's distance from its line, times its length.
  };

  const Discs* discs = nullptr;
  SmallList<Wall, nav::Walls::capacity + 1> walls;
  Vec2 desired;  ///< The unit direction that it would take if it were alone.
  Vec2 current;  ///< The unit direction that it chose last.
  float speed = 0;
  float relevant_time = 0;  ///< It will have stopped or turned before a later impact.
  float wall_horizon = 0;
};

struct Candidates {
  static constexpr std::uint32_t capacity = AvoidanceDef::max_candidates;
  using Column = std::array<float, capacity>;

  std::uint32_t count = 0;  ///< A multiple of eight.
  Column x;
  Column z;
  Column impact;  ///< Seconds, at most the horizon.
  Column cost;
};

/// Whether the desired velocity meets a disc within the relevant time.
bool is_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time);

/// Fills in `impact` and `cost`.
void score(const Situation& situation, const AvoidanceDef& preset, Candidates& candidates);

/// The parts of a candidate's cost, for inspection.
VelocitySample explain(const Situation& situation, const AvoidanceDef& preset,
                       const Candidates& candidates, std::uint32_t index);

}  // namespace throng::sim
