// The invariants of what each layer keeps apart from its agents' own data.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// The first that is broken, or null. Handles have been checked, and agents have not.
const char* broken_layer_invariant(const World& world);

}  // namespace throng::sim
