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

/// Velocities to try, as turns from the desired one that are scaled by their share of its speed.
struct Candidates {
  /// The columns can be read up to a multiple of this. Their first entry fills them up.
  static constexpr std::uint32_t block = 16;

  const float* x = nullptr;
  const float* z = nullptr;
  std::uint32_t count = 0;
};

struct Scores {
  using Column = std::array<float, AvoidanceDef::max_candidates>;

  Column impact;  ///< Seconds, at most the horizon.
  Column cost;
};

/// Whether the desired velocity meets a disc within the relevant time.
bool is_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time);

/// Returns the first of the candidates with the least cost.
std::uint32_t score(const Situation& situation, const AvoidanceDef& preset,
                    const Candidates& candidates, Scores& scores);

/// The parts of a candidate's cost, for inspection.
VelocitySample explain(const Situation& situation, const AvoidanceDef& preset, Vec2 turn,
                       float impact, float cost);

}  // namespace throng::sim
