// Sheltering: an agent that avoids a layer leaves a place that is dangerous, waits nearby, and goes
// back once that place is safe. It serves those who stand, whatever their order or with none, and
// those who are about to come to such a place.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Leads those who shelter, and has those whose turn it is look at their place.
void shelter_from_danger(Orders& orders);

}  // namespace throng::sim
