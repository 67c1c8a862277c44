// The SIMD kernel that scores candidate velocities by their time to collision.
#pragma once

#include <array>

#include "crowd/motion/situation.hpp"

namespace throng::sim {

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

/// Returns the first of the candidates with the least cost.
std::uint32_t score(const Situation& situation, const AvoidanceDef& preset,
                    const Candidates& candidates, Scores& scores);

/// The parts of a candidate's cost, for inspection.
VelocitySample explain(const Situation& situation, const AvoidanceDef& preset, Vec2 turn,
                       float impact, float cost);

}  // namespace throng::sim
