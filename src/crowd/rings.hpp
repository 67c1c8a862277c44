// Places in rings round a quarry.
//
// The rings are laid out afresh each time, as a function of the pack and the floor, and each place
// has a name by which its chaser keeps it. Two swap places when that lowers the sum of their
// squared distances. That sum leaves no two ways crossed, sends the first to arrive round to the
// far side, and does not change which swaps pay when the quarry takes a step.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Sets `place`, `offset` and `turn` for those of the pack who surround. One for whom there is no
/// room gets no place.
void assign_places(World& world, const Body& quarry, std::span<Chaser> pack);

}  // namespace throng::sim
