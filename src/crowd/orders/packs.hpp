// Packs: the pursuers of one target. Ten times a second, a pack's routes are aimed at its target
// and its slots. Between those turns, orders/intent.cpp moves each aim along with the target.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Ends the pursuits whose target has gone or whose leash has run out, and serves the packs whose
/// turn it is.
void follow_targets(Orders& orders);

}  // namespace throng::sim
