// Sharing out slots so that ways do not cross.
//
// If no two can lower the sum of their squared distances by swapping slots, they never meet when
// they walk there in the same time (Turpin, Michael and Kumar, "CAPT", 2014).
#pragma once

#include "base/math.hpp"
#include "base/memory.hpp"

namespace throng::sim {

/// A point with a number that tells whose it is.
struct Numbered {
  Vec2 at;
  std::uint32_t number = 0;
};

/// Puts both in such an order that each place goes with the slot of the same index. The work grows
/// little faster than their number.
void match_slots(std::span<Numbered> places, std::span<Numbered> slots);

/// Whether two would do better by more than this squared length if they swapped slots.
inline bool should_swap(Vec2 place, Vec2 slot, Vec2 other_place, Vec2 other_slot,
                        float least_gain) {
  return 2 * dot(place - other_place, other_slot - slot) > least_gain;
}

}  // namespace throng::sim
