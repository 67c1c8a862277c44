// Agents that the host moves: their velocity and facing, and dead reckoning between positions.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Call it after the agent's settings have changed.
void follow_host_moved(Motion& motion, const HotAgent& agent);

// What the host has said of an agent. These do nothing unless it is kinematic.

void note_placed(Motion& motion, const HotAgent& agent);
void give_velocity(Motion& motion, const HotAgent& agent, Vec2 velocity);
void drop_given_velocity(Motion& motion, const HotAgent& agent);
void hold_facing(Motion& motion, const HotAgent& agent);

/// Where its given velocity takes it in this call of `step`. Empty if it is to stay where it is.
nav::Place reckon(const Motion& motion, const HotAgent& agent, const Kinematic& body);
/// Sets its velocity and facing for this call, once it has been moved.
void take_move(Motion& motion, HotAgent& agent, Kinematic& body);

}  // namespace throng::sim
