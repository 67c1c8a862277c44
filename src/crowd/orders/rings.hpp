// Slots in rings around a target.
//
// The rings are laid out afresh each time, as a function of the pack and the floor, and each slot
// has a name by which its attacker keeps it. Attackers of about one priority, size and reach are a
// kind, and share rings. The kinds take their places in turn, the greatest first: all those within
// reach, and then those in which the rest wait. Chasers have one ring within reach. Ranged
// attackers fill their band from the outside in, on their own side first.
//
// Two swap slots when that lowers the sum of their squared distances. That sum leaves no two ways
// crossed, sends the first to arrive around to the far side or out of the doorway, and does not
// change which swaps pay when the target takes a step.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

struct Siege {
  const HotAgent& target;
  std::span<Pursuer> pack;
  Vec2 behind;           ///< Of a target that leaves, as a unit direction. Nobody runs ahead of it.
  bool crowded = false;  ///< Those who stand within reach may be moved, to let others in.
};

/// Whether an attacker takes its place before another, by its priority or its size.
bool goes_before(const HotAgent& agent, const HotAgent& other);

/// Sets `slot`, `offset` and `turn`. One who is not to take a slot gets a `turn` of zero, and one
/// for whom there is no room gets no slot.
void assign_ring_slots(Orders& orders, const Siege& siege);

}  // namespace throng::sim
