// The kernels that turn what agents wish into the moves that they propose.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// An agent counts on the one in front to keep this share of its speed.
inline constexpr float trust = 0.9F;

/// The velocities of a chunk's awake agents, within one step.
struct Velocities {
  using Column = std::array<float, Chunk::size>;
  struct Wish {
    float x;
    float z;
    std::uint32_t flags;
    std::uint32_t row;  ///< In the columns, and in `Chunk::awake`.
  };

  Column x;  ///< The present velocity.
  Column z;
  Column target_x;  ///< The wish, less what giving way takes.
  Column target_z;
  Column acceleration;
  Column braking;
  std::array<Wish, Chunk::size> wishes;  ///< By place in the chunk.
};

/// Agents by their index.
struct Company {
  Chunk::Members accompanied;  ///< Somebody may be near them.
  Chunk::Members special;      ///< Something other than their own legs moves or holds them back.
};

/// Has each aim for its avoidance velocity, and lists those whom it watches as the chunk's
/// contacts.
void gather_wishes(const Motion& motion, Chunk& chunk, Velocities& velocities, Company& company);

/// Some of a chunk's contacts, in their order.
struct Encounters {
  static constexpr std::uint32_t capacity =
      Chunk::size * Chunk::usual_contacts + most_contacts + Chunk::spare_contacts;

  SmallList<std::uint32_t, capacity> with_standing;
  /// The other is on the line of the agent's wish, and too near to be approached so fast.
  SmallList<std::uint32_t, capacity> in_the_way;
};

/// Drops the chunk's contacts with those on other floors, and picks out two kinds of the rest.
void sift_contacts(const Motion& motion, Chunk& chunk, const Velocities& velocities,
                   Encounters& encounters);

/// Changes the velocities toward their targets, and proposes the moves that follow. Returns the
/// indices of those with company who may leave their polygons.
///
/// The part of a change that acts against the motion is limited by `braking`, and the rest by the
/// acceleration. An agent stops before it turns back, or it would tremble between two who press on
/// it.
Chunk::Members integrate(Motion& motion, const Chunk& chunk, const Velocities& velocities);

}  // namespace throng::sim
