// The SIMD kernels of the beam search: every move from each line, and the choice among them.
#pragma once

#include <array>
#include <span>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace throng::sim {

/// Another agent, which is taken to walk straight on.
struct Passer {
  Vec2 at;  ///< At the end of the step.
  float per_squared_room = 0;
};

struct ExpansionStart {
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
struct ExpansionRules {
  float time = 0;           ///< Seconds.
  float pace = 0;           ///< One over the top speed.
  float slowness = 0;       ///< One over the acceleration.
  float change_cost = 0;    ///< For each unit by which velocity changes.
  float crowding_cost = 0;  ///< For ending exactly on a passer.
  std::span<const Passer> passers;
};

/// The moves of one step, line after line.
struct Expansion {
  /// Of each line. The first goes straight on, and the last stands still.
  static constexpr std::uint32_t moves = 12;
  /// The lines that are kept at each step. Six meet more danger.
  static constexpr std::uint32_t most_lines = 10;
  /// Kernels work on whole blocks of eight, so they touch this many places after the last move.
  static constexpr std::uint32_t spare = 4;
  using Column = std::array<float, most_lines * moves + spare>;

  std::uint32_t count = 0;
  Column x;
  Column z;
  Column velocity_x;
  Column velocity_z;
  Column preview_x;  ///< About where one more step would end.
  Column preview_z;
  Column cost;
  Column
      rank;  ///< The cost with what is still to come. `huge` once the move is out of the running.
  Column beyond;  ///< Not negative once the corner has been passed.
  Column danger;
  Column preview_danger;
};

struct DangerPrice {
  float accepted = 0;  ///< Danger up to this is free.
  float weight = 0;
  float preview_weight = 0;
};

/// Adds the moves of one line, without danger or walls.
void expand(const ExpansionStart& start, const ExpansionRules& rules, Expansion& expansion);

/// Adds the danger of each move to its cost and rank.
void charge_danger(const DangerPrice& price, Expansion& expansion);

/// Rules out the moves that end less than `room` from a point. Returns the first of the best that
/// are left, or `none`.
std::uint32_t best_move_apart(Vec2 point, float room, Expansion& expansion);

}  // namespace throng::sim
