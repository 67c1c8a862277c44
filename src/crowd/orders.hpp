// The life of an order: queued, begun, given a path, and ended by exactly one event.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// A whole turn, with room for the host's rounding.
inline constexpr float widest_arc = 2 * 3.1416F;

void report(World& world, std::uint32_t slot, EventType type, PolygonRef link = 0);

/// Puts an order, or a leg, after the agent's others. `tail` is where the last one went, if known.
void queue_order(World& world, std::uint32_t slot, const Order& order, std::uint32_t& tail);

/// Replaces the agent's orders by this one. `goal` is its point's place, if it has one.
void replace_orders(World& world, std::uint32_t slot, const Order& order, nav::Place goal);

/// Reports the end of the order in hand, and begins the next.
void end_order(World& world, std::uint32_t slot, EventType how);

/// Sets the agent going on the order in hand from where it stands, with no corridor.
void resume_order(World& world, std::uint32_t slot);

/// Moves the agent's goal. Its corridor is extended if that leads there, and planned anew if not.
void retarget(World& world, std::uint32_t slot, nav::Place goal);

void take_path(World& world, const Answer& answer, nav::Corridor corridor);

/// Whether the agent was sent where there is now no floor, and makes for the nearest instead.
bool has_lost_goal(const World& world, const Mind& mind);

/// Whether there is now floor that lies nearer to where the agent was sent than its goal does.
bool goal_has_moved(const World& world, const Mind& mind);

/// The agent has got to the end of its corridor, or as near as a crowd there lets it.
void reach_goal(World& world, std::uint32_t slot);

/// Changes what drives a body, and wakes it.
void set_drive(World& world, Body& body, Drive drive);

/// Has a body look round afresh in the next step.
void wake(const World& world, Body& body);

/// Sets or clears one of the traits that stop a body for a while.
void set_halt(World& world, Body& body, std::uint32_t reason, bool on);

/// Makes where an agent stands the place that it goes back to after a push.
void take_post(World& world, std::uint32_t slot);

}  // namespace throng::sim
