#include "crowd/routing/path_override.hpp"

namespace throng::sim {

void PathOverrides::begin(HotAgent& agent, std::uint32_t reason, PathOverride path) {
  THRONG_ASSERT(path.count > 0 && (reason & flag::overridden) == reason);
  path.handle = agent.handle;
  table_.put(path);
  if (agent.has(flag::corner_overridden)) agent.corner_stale = 1;
  agent.set(flag::overridden, false);
  agent.set(reason, true);
  if (!agent.has(flag::corner_overridden)) return;
  // It has left the way on which it met any passage.
  agent.set(flag::has_turn | flag::bottleneck_ahead, false);
  aim_at_override(path, agent);
}

void aim_at_override(const PathOverride& path, HotAgent& agent) {
  const bool stops = path.stops != 0 && path.on_last_leg();
  agent.corner = {.at = path.corner(), .run_on = stops ? 0 : huge};
}

}  // namespace throng::sim
