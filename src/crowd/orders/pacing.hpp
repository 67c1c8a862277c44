// The kernel by which pursuers keep pace with a target that moves.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// What the kernel needs to know of some pursuers' targets, in groups of four fields.
struct Pacers {
  struct Lead {
    Vec2 start;  ///< Where the target is as the step begins.
    Vec2 velocity;
    Vec2 moved;  ///< By the target, since the pursuer's route was aimed at it.
    float reach = 0;
    float time = 0;  ///< Seconds over which the pursuer makes up its lag.
    float radius = 0;
    std::uint32_t layers = 0;
    Vec2 spare;
  };

  Chunk::Members indices;
  SmallList<Lead, Chunk::size> leads;
};

/// A pursuer whose last corner moves with its target takes on that velocity, and adds what closes
/// the gap. An attacker does not give ground to one who comes on. The others keep their intent.
void keep_pace(const Orders& orders, const Chunk::Members& pursuers);

}  // namespace throng::sim
