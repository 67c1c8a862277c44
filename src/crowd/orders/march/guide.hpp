// The guide of a formation, which sets the pace along the track.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// One step of all formations.
void lead_marches(Orders& orders);

}  // namespace throng::sim
