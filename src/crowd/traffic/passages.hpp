// Taking turns in passages that are too narrow to pass in. This is where an agent decides to wait
// at one.
//
// An agent that nears a passage claims its bottlenecks, each with a direction. It gets all of them
// or waits. Those who meet inside all the same, or find somebody resting there, settle it by one of
// them making way.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Whether the floor at a place is narrower than `width`, across a unit direction.
bool is_narrow(const Space& space, const HotAgent& agent, nav::Place place, Vec2 direction,
               float width);

/// Makes or renews the claim of a walker that may be in or near a passage.
void renew_claim(Traffic& traffic, HotAgent& agent);

/// Grants claims, or has their agents wait.
void take_turns(Traffic& traffic);

}  // namespace throng::sim
