// The muster: from the members' paths to one track.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Finds the extent and the abilities of those who are present.
void take_stock(Orders& orders, March& march);

/// Gives a march its track once its members have their paths. If it is too long, their handles go
/// into `Orders::numbers`, for the caller to end their orders. All in its seats are present.
void muster(Orders& orders, March& march);

/// Has a member that was mustering take up its lane on the track. Returns whether it has.
bool fall_in(Orders& orders, March& march, HotAgent& agent);

/// Keeps the tracks on the floor after a change of it. One that the change meets is laid again.
void check_tracks(Orders& orders);

}  // namespace throng::sim
