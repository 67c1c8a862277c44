// The orders to flee and to engage.
#pragma once

#include "crowd/danger_data.hpp"

namespace throng::sim {

/// Drops tactics whose order has ended, and leads the agents of those whose order is in hand.
void play_tactics(World& world);

}  // namespace throng::sim
