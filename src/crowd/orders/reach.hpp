// Reach: whether an attacker has its target within reach, and what follows from that.
//
// An attacker's state is `arrived` exactly while it has. It then holds its ground, unless the
// target moves away or another needs the room (packs.cpp).
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// The order is an `Attack`.
Band band_of(const Order& order, const HotAgent& agent, const HotAgent& target);
/// The agent's current order is an `Attack`.
bool is_in_reach(Orders& orders, const HotAgent& agent, const HotAgent& target);
/// The same, if it stood at a place.
bool is_in_reach_from(Orders& orders, const HotAgent& agent, nav::Place place);
/// Whether the agent is on the side of its target that its order asks for.
bool is_on_its_side(const Order& order, const HotAgent& agent, const HotAgent& target);

/// Keeps an attacker whose order begins from setting off, if it is within reach.
void stay_if_in_reach(Orders& orders, const HotAgent& agent, Pursuer& pursuer);
/// Once all have moved for these seconds: sets every attacker's state, stops or starts it, and
/// sends its events.
void check_reach(Orders& orders, float seconds);

}  // namespace throng::sim
