// Pushing overlapping agents apart, in Jacobi passes that respect walls. The constraints are on
// positions, as in position-based dynamics (Müller, Heidelberger, Hennix and Ratcliff, 2007).
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Moves the particles. It uses the host's threads.
void solve_contacts(Motion& motion);

}  // namespace throng::sim
