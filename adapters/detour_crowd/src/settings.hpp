// Detour's settings as Throng's. docs/migration.md has the same as tables.
#pragma once

#include "DetourCrowd.h"
#include "throng/agent.hpp"

namespace throng::detour {

/// What every preset of a dtCrowd starts as.
inline constexpr dtObstacleAvoidanceParams default_preset{.velBias = 0.4F,
                                                          .weightDesVel = 2,
                                                          .weightCurVel = 0.75F,
                                                          .weightSide = 0.75F,
                                                          .weightToi = 2.5F,
                                                          .horizTime = 2.5F,
                                                          .gridSize = 33,
                                                          .adaptiveDivs = 7,
                                                          .adaptiveRings = 2,
                                                          .adaptiveDepth = 5};

Filter to_filter(const dtQueryFilter& filter);
AvoidanceDef to_avoidance(const dtObstacleAvoidanceParams& preset);

/// Refuses what Detour's own limits rule out. The two functions after it take only what passed.
/// Up to `userData`, which the crowd never reads.
bool same_settings(const dtCrowdAgentParams& a, const dtCrowdAgentParams& b);
/// Those that Detour would not read with the agent's flags may hold anything.
Status check_params(const dtCrowdAgentParams& given);
/// `mesh_height` is the height that the mesh was baked for, which gives the world's scale.
AgentDef to_def(const dtCrowdAgentParams& given, float mesh_height);
/// Carries into `def` only what differs between two results of `to_def`. So whatever a game has set
/// through the crowd beneath stays until it edits that very parameter.
void carry_changes(const AgentDef& before, const AgentDef& after, AgentDef& def);

}  // namespace throng::detour
