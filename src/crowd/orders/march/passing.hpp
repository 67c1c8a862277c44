// Formations that meet. Two on one line step aside for each other, and of two that cross one waits.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

/// Sets each guide's `wanted_shift` and `halt_at`, a few times a second.
void let_marches_pass(Orders& orders);

}  // namespace throng::sim
