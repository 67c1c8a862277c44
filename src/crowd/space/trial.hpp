// Trying obstacles that are not there: whom they would cut off, and how far the rest would walk.
#pragma once

#include "crowd/space/space.hpp"

namespace throng::sim {

/// One stretch of a way that is to stay open.
struct TrialLeg {
  nav::Place from;
  nav::Place goal;
  nav::Rules rules;
  float stop_distance = 0;
  bool may_step_out = false;  ///< An agent gets out from under a new obstacle. A point does not.
  WayInfo* way = nullptr;     ///< It starts open and with no length. The leg is added to it.
};

/// Reorders the legs. The volumes have been checked.
void try_obstacles(const Space& space, std::span<const Volume> volumes, std::span<TrialLeg> legs);

}  // namespace throng::sim
