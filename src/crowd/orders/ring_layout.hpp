// Where the slots of rings.hpp lie.
#pragma once

#include "crowd/orders/rings.hpp"

namespace throng::sim {

/// Fills `Orders::rings` with the slots of its kinds, those of each sorted by name.
void lay_out_rings(Orders& orders, const Siege& siege);

}  // namespace throng::sim
