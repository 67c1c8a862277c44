// The serial phases in which a lower layer finds something out about an agent, and its order acts
// on that: by planning again, by going on to its next leg, or by ending.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Checks the progress of those whose turn it is, and ends the orders that have got nowhere.
void act_on_progress(Orders& orders);

/// Moves agents on along their path overrides, and back to their corridors afterwards.
void act_on_overrides(Orders& orders);

/// Serves the path queue.
void act_on_paths(Orders& orders);

/// Sends agents around blockers, and stops those for whom there is no way.
void act_on_blockers(Orders& orders);

/// After the agents have moved: their deferred flags in the order of their handles, then
/// knock-backs and links.
void act_on_moves(Orders& orders);

}  // namespace throng::sim
