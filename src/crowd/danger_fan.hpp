// The vector kernel of a dodge: every move from one line of play, without danger or walls.
#pragma once

#include <array>
#include <span>

#include "base/math.hpp"

namespace throng::sim {

/// Another agent, which is taken to walk straight on.
struct Passer {
  Vec2 at;  ///< At the end of the step.
  float per_squared_room = 0;
};

struct FanStart {
  Vec2 at;
  Vec2 velocity;
  Vec2 ahead;  ///< The velocity straight toward the corner.
  float cost = 0;
  Vec2 corner;
  Vec2 inbound;    ///< The direction in which the guide comes to the corner.
  Vec2 onward;     ///< The corner after it, or the same if it is the last.
  float rest = 0;  ///< The guide's length after each of the two.
  float onward_rest = 0;
};

/// What holds for a whole step.
struct FanRules {
  float time = 0;
  float pace = 0;           ///< One over the top speed,
  float slowness = 0;       ///< and one over the acceleration.
  float change_cost = 0;    ///< For each unit by which velocity changes.
  float crowding_cost = 0;  ///< For ending exactly on a passer.
  std::span<const Passer> passers;
};

struct Fan {
  /// The first goes straight on, and the last stands still.
  static constexpr std::uint32_t moves = 12;
  using Lane = std::array<float, 16>;

  Lane x;
  Lane z;
  Lane velocity_x;
  Lane velocity_z;
  Lane glance_x;  ///< About where one more step would end.
  Lane glance_z;
  Lane cost;
  Lane bound;   ///< The cost with the time for the rest of the guide.
  Lane beyond;  ///< Not negative once the corner has been passed.
};

void fan_out(const FanStart& start, const FanRules& rules, Fan& fan);

}  // namespace throng::sim
