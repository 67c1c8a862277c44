// Slots in rings around a target.
//
// The rings are laid out afresh each time, as a function of the pack and the floor, and each slot
// has a name by which its chaser keeps it. Two swap slots when that lowers the sum of their
// squared distances. That sum leaves no two ways crossed, sends the first to arrive around to the
// far side, and does not change which swaps pay when the target takes a step.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Sets `slot`, `offset` and `turn` for those of the pack who surround. One for whom there is no
/// room gets no slot.
void assign_ring_slots(Orders& orders, const HotAgent& target, std::span<Pursuer> pack);

}  // namespace throng::sim
