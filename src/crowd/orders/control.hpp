// External control: the host moving, halting and animating agents itself. Orders survive all of it.
// Points are in the mesh's coordinates.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Slides the agent to where the host has put it. If no short walk leads there, it jumps.
void feed_position(Orders& orders, HotAgent& agent, Vec3 point);
/// Puts it on the floor nearest a point, at rest, and has it plan again from there.
void teleport(Orders& orders, HotAgent& agent, Vec3 point);

/// Once for each call of `step`: moves on those kinematic agents that have a velocity but no new
/// position, and gives all their velocity and facing.
void move_kinematic(Orders& orders);

void set_paused(Orders& orders, HotAgent& agent, bool paused);
/// Ends its knock-back, if it has one.
void stop_knock(Orders& orders, HotAgent& agent);

/// Puts an agent that is on a link at its end, and has it walk on.
void land(Orders& orders, HotAgent& agent);
/// Drops an agent that is on a link on the nearest floor.
void drop_off_link(Orders& orders, HotAgent& agent);

}  // namespace throng::sim
