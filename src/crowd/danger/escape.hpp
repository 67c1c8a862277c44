// Getting out of danger: by evasion if it gives chase, and else by the cheapest walk to safety.
#pragma once

#include "crowd/danger/layer_weights.hpp"
#include "crowd/danger/threats.hpp"

namespace throng::sim {

/// Gives the agent a route, or ends its route if it is best off where it is. Returns whether it is
/// safe there. One who `was_safe` stays as long as it nearly is.
bool plan_escape(Danger& danger, HotAgent& agent, const LayerWeights& weights,
                 const Threats& threats, bool was_safe);

}  // namespace throng::sim
