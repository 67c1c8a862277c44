// A crowd's time.
#pragma once

#include <cmath>
#include <cstdint>

namespace throng::sim {

/// One call of `Crowd::step` is split into steps of equal length.
struct Clock {
  /// Whether this step holds a multiple of `period` seconds, shifted by a share of it.
  bool is_due(double period, float shift = 0) const {
    return std::floor(time / period + shift) != std::floor((time + dt) / period + shift);
  }

  /// Whether this step is the last of its call, after which the host looks.
  bool ends_call() const { return steps_left <= 1; }

  template <class Archive>
  void archive(Archive& archive) {
    archive(time, steps, frame, dt);
    // How the host cut its time into calls changes no later step.
    if constexpr (!Archive::hashes) archive(call_steps);
  }

  double time = 0;          ///< Seconds, at the start of the step.
  std::uint32_t steps = 0;  ///< That have begun.
  std::uint32_t frame = 1;  ///< One more than the steps that have ended.

  float dt = 0;                  ///< Seconds in this step.
  float call_time = 0;           ///< Seconds in the whole call.
  std::uint32_t call_steps = 1;  ///< How many steps the call was split into.
  std::uint32_t steps_left = 1;  ///< Of those, with this one.
};

}  // namespace throng::sim
