// Checking a crowd's invariants. A restore does so before it takes on a state, and tests after
// every step.
#pragma once

#include "throng/crowd.hpp"

namespace throng::sim {

struct World;

/// Fails with `bad_data`, and names the first invariant that is broken. It only reads. While the
/// crowd has yet to follow a change of its floor, polygons are not checked.
Status validate(const World& world);
Status validate(const Crowd& crowd);

}  // namespace throng::sim
