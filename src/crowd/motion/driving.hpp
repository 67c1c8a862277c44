// The motion model of a vehicle (vehicle.hpp), in the three phases in which it is not a walker's.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Lists the agent as a vehicle, or no longer, after its settings have been set.
void follow_turn_radius(Motion& motion, const HotAgent& agent);

/// Gives a vehicle a unit facing at once, for the host.
void place_facing(Motion& motion, HotAgent& agent, Vec2 facing);

/// How far ahead a vehicle plans, in units of length.
float planning_range(const Motion& motion, const HotAgent& agent);

/// The intent of a vehicle that is to keep with a point, which is `gap` away and moves in the unit
/// direction `ahead`. `velocity` is what a walker would take.
Intent drive_with(const Motion& motion, const HotAgent& agent, Vec2 gap, Vec2 ahead, Vec2 velocity);

/// Whether a vehicle plans in this step: at every second avoidance update, or at each if it has no
/// plan.
inline bool plans_now(const Motion& motion, const HotAgent& agent) {
  return agent.walks() && agent.updates_now() &&
         (agent.update_count % 2 == 0 || motion.vehicles[agent.handle].rest().size() < 2);
}

/// The avoidance updates of the vehicles whose turn it is. It uses the host's threads.
void steer_vehicles(Motion& motion);

/// The shift of a vehicle in this step. It writes only the vehicle's own data.
Vec2 drive(Motion& motion, const HotAgent& agent);

/// Turns a vehicle, and uses up its plan, by the shift that it has really made.
void finish_drive(Motion& motion, HotAgent& agent, Vec2 shift);

}  // namespace throng::sim
