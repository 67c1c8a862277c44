// The one place that turns an agent's order, its danger and its traffic into its intent: which way
// to go, and how fast.
//
// Later entries of this list overrule earlier ones:
// 1. The order gives a velocity, or a corridor whose next corner the agent heads for. A pursuer's
//    last corner moves with its target, and a member of a formation keeps step with its slot.
// 2. A path override puts its own corner in that place: around a blocker, into a passing place, or
//    around danger or to a shelter from it.
// 3. A dodge of moving danger gives a heading, or has the agent wait.
// 4. A halt (`flag::halted`) keeps it standing, and says why. It then turns to `ColdAgent::face`.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Makes the walkers' intents. Those of the ones who heed danger are only begun.
void make_intents(const Orders& orders, const Chunk::Members& walkers);

/// Updates the dodges of all who heed danger, and makes their intents. It uses the host's threads.
void make_intents_in_danger(Orders& orders);

/// Gives the agent the intent of an order that holds a velocity, so that its neighbours can see it
/// before the next step has begun. Under any other order it does nothing.
void show_held_velocity(const Orders& orders, HotAgent& agent);

}  // namespace throng::sim
