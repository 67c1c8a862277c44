// Evading those who give chase: a beam search over runs of some seconds, each played out against
// hunters who answer it. So a run may lure them one way and slip past on the other, and one into a
// corner or a dead end meets them there.
#pragma once

#include "crowd/danger/threats.hpp"

namespace throng::sim {

/// Gives the agent the best run as its route, unless it is best off standing. What is left of its
/// last run is tried again, so no good one is lost.
void plan_evasion(Danger& danger, HotAgent& agent, const influence::Reading& reading,
                  const Threats& threats, const Gaps& gaps, std::span<const Vec2> last_run);

}  // namespace throng::sim
