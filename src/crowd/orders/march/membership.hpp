// Joining and leaving a march, and changing slots in it.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// An offset in the world, in the frame of a formation with this front.
inline Vec2 seen_from(Vec2 front, Vec2 offset) {
  return {dot(front, offset), cross(front, offset)};
}

/// Null if no agent has begun that order.
const March* find_march(const Orders& orders, OrderId order);
inline March* find_march(Orders& orders, OrderId order) {
  return const_cast<March*>(find_march(std::as_const(orders), order));
}

/// Whether the member of a seat is still under the march's order.
bool is_present(const Orders& orders, const March& march, const Seat& seat);
/// The order of a member who is present.
Formation& formation_of(Orders& orders, const Seat& seat);

/// For an agent on the floor whose order begins, or begins again. Returns whether the march has
/// given it a goal. If not, it needs a path to the formation's.
bool join_march(Orders& orders, HotAgent& agent, const Formation& formation);

/// Has a member who cannot get to its lane make its own way to its last slot. Returns false if the
/// agent is bound there already, or is no member.
bool fall_out(Orders& orders, HotAgent& agent);

/// For one that has come to the end of its corridor. Returns whether that was only a point of its
/// lane, or its formation has yet to muster.
bool passes_lane_point(Orders& orders, HotAgent& agent);
/// For one that has come to rest at its goal. A member turns to its formation's facing, also when
/// it is back after a push.
void stand_in_slot(Orders& orders, HotAgent& agent);
/// Why the formation of an agent ends short of its goal. The reason is `none` if it does not.
Cause shortfall_of(const Orders& orders, const HotAgent& agent);

/// Gives a member a seat. If its slot is a new one, it finds its lane afresh.
void take_seat(Orders& orders, March& march, std::uint32_t seat, std::uint32_t handle);

/// Shares the slots out again, by where `place_of(seat)` says that each member is in their frame.
/// `slots` is `Orders::slots`, filled with as many as there are seats.
template <class PlaceOf>
void reseat(Orders& orders, March& march, PlaceOf place_of) {
  orders.places.clear();
  for (const Seat& seat : march.seats) orders.places.push_back({place_of(seat), seat.handle});
  match_slots(orders.places, orders.slots);
  for (std::uint32_t k = 0; k < march.seats.size(); ++k) {
    march.seats[k].offset = orders.slots[k].at;
    take_seat(orders, march, k, orders.places[k].number);
  }
}

/// Drops the seats of those who have gone. Others step up into them, and the rearmost are left.
void close_ranks(Orders& orders, March& march);

}  // namespace throng::sim
