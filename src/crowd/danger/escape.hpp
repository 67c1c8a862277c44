// Finding a way out: over ground that the agent reaches before any threat can, to a place that is
// far from them all and has a way on.
#pragma once

#include "crowd/danger/layer_weights.hpp"

namespace throng::sim {

struct Threat {
  influence::Footing footing;
  float reach = 0;  ///< Coming this near it is already harm.
};

struct Threats {
  static constexpr std::uint32_t capacity = 24;

  SmallList<Threat, capacity> nearest;
  float speed = 0;           ///< At which any of them may come.
  float safe_gap = 0;        ///< The walk beyond their reach at which the agent is safe.
  bool keeps_sight = false;  ///< The agent prefers places from which it sees the first of them.
};

/// Gives the agent a route, or ends its route if it is best off where it is. A resting agent stays
/// as long as it is nearly safe.
void plan_escape(Danger& danger, HotAgent& agent, const LayerWeights& weights,
                 const Threats& threats);

}  // namespace throng::sim
