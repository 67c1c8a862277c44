// The life of an order: queued, begun, given a path, and ended by exactly one event.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Gives the agent one order, in one or more legs. With `queue` it waits behind the agent's others,
/// and otherwise it replaces them. `goal` is the place of the first leg's goal, if that is known.
void give_order(Orders& orders, HotAgent& agent, std::span<const Order> legs, bool queue,
                nav::Place goal = {});
/// Ends all of the agent's orders.
inline void stop_agent(Orders& orders, HotAgent& agent) { give_order(orders, agent, {}, false); }

/// Puts orders after the agent's others, and begins none. A restored agent gets its own this way.
void lodge_orders(Orders& orders, HotAgent& agent, std::span<const Order> added);

/// Sets the agent going on its current order from where it stands, with no corridor. One that has
/// no order becomes idle.
void begin_order(Orders& orders, HotAgent& agent, nav::Place goal = {});
/// The same, except that one whose order has ended keeps its state.
void replan(Orders& orders, HotAgent& agent);

void take_path(Orders& orders, const PathAnswer& answer, nav::Corridor corridor);
/// Starts one whose search is still queued along a coarse route, if its order allows that. Returns
/// how many polygons that has.
std::uint32_t set_off_early(Orders& orders, HotAgent& agent);

/// The agent has got to the end of its corridor, or as near as a crowd there lets it.
void reach_goal(Orders& orders, HotAgent& agent);

/// Goes on from a waypoint, or from a pause of a `Round`.
void begin_next_leg(Orders& orders, HotAgent& agent);
/// The agent cannot get on. That ends its order, or only this leg of a `Round`.
void give_up(Orders& orders, HotAgent& agent, const Cause& cause);

/// Sets the state and the cause of one that has come to the end of a path that is not whole.
void note_nearest(Orders& orders, const HotAgent& agent);
/// It stands, and keeps its route to go back by after a push.
void come_to_rest(Orders& orders, HotAgent& agent);
void drop_path(Orders& orders, HotAgent& agent);

/// Reports the end of the current order, and begins the next. `cause` says why it ends short.
void end_order(Orders& orders, HotAgent& agent, EventType how, const Cause& cause = {});

}  // namespace throng::sim
