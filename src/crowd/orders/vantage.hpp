// Vantage points: where a ranged attacker goes if that is a shorter walk than the way to its
// target, as across a ravine. The vantage point is then its route's goal.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// For one whose order is `Engage`. Those of its pack who stand near it share what it finds.
/// Returns whether it has searched.
bool look_for_vantage(Orders& orders, Pursuer& pursuer, std::span<Pursuer> pack);
/// Its goal: its vantage point, moved along with the target, or else the target's place.
nav::Place follow_vantage(Orders& orders, const HotAgent& agent, Pursuer& pursuer);

}  // namespace throng::sim
