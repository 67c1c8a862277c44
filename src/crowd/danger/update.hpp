// Danger's parts of the step, apart from its searches for routes.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

/// Ends the plans that are over, and gives the searches their credit for this step. `tactics` is
/// the number of orders to flee or engage. Returns false if no agent heeds danger.
bool begin_danger_plans(Danger& danger, std::uint32_t tactics);

/// Moves the agent on along any route. Returns whether its route and dodge apply, given what drives
/// it. This and `update_dodge` run on any thread.
bool follow_danger_route(Danger& danger, HotAgent& agent, const DangerState& state);

/// Looks for a dodge if that is due. `heading` is where the agent would go without one.
void update_dodge(Danger& danger, HotAgent& agent, DangerState& state, Vec2 heading);

/// Records who waits for danger, moves the agents' sources, and steps the map.
void update_influence(Danger& danger);

}  // namespace throng::sim
