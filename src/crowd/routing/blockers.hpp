// Going around blockers: immovable agents that stand in the way.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// A blockage that the agent cannot get past.
struct DeadEnd {
  enum Kind { nothing, goal_covered, sealed };

  Kind kind = nothing;
  nav::Blockage blockage;
};

/// Call it once a step, before `check_path`. Returns false if there are no blockers.
bool begin_path_checks(Routing& routing);

/// If it is the agent's turn, looks along its path, and gives it a way around any blocker there.
DeadEnd check_path(Routing& routing, HotAgent& agent);

/// Lets a step pass on an override of `flag::around_blocker`, and moves on to a later corner
/// once that is near or in sight.
void advance_override(const Routing& routing, const HotAgent& agent, PathOverride& path);

/// Whether a way around a blocker has been walked, has lapsed or is out of sight. One that ends in
/// a passing place goes on once it has been walked.
bool is_way_around_over(const Routing& routing, const HotAgent& agent, const PathOverride& path);

}  // namespace throng::sim
