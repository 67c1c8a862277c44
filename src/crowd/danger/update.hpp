// Danger's parts of the step, apart from its searches for routes.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

/// Ends the plans that are over, and gives the searches their credit for this step. `tactics` is
/// the number of orders to flee or engage. Returns false if no agent heeds danger.
bool begin_danger_plans(Danger& danger, std::uint32_t tactics);

/// Whether the agent's route and dodge apply, given what drives it.
bool is_steered_by_danger(const Danger& danger, const HotAgent& agent, const DangerState& state);

/// Moves the agent on along its route, and looks for a dodge if that is due. It runs on any thread.
void update_dodge(Danger& danger, HotAgent& agent, DangerState& state);

/// Moves the agents' sources, and steps the map.
void update_influence(Danger& danger);

}  // namespace throng::sim
