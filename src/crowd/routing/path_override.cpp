#include "crowd/routing/path_override.hpp"

namespace throng::sim {

void PathOverrides::begin(HotAgent& agent, std::uint32_t reason, PathOverride path) {
  THRONG_ASSERT(path.count > 0 && (reason & flag::overridden) == reason);
  path.handle = agent.handle;
  table_.put(path);
  if (agent.has(flag::around_blocker)) agent.corner_stale = 1;
  agent.drop_via();
  agent.set(flag::overridden, false);
  agent.set(reason, true);
  if (!agent.has(flag::around_blocker)) return;
  // It has left the way on which it met any passage.
  agent.set(flag::has_turn | flag::bottleneck_ahead, false);
  aim_at_override(path, agent);
}

void aim_at_override(const PathOverride& path, HotAgent& agent) {
  agent.corner = {.at = path.corner(), .run_on = path.stops != 0 ? 0 : huge};
  if (path.on_last_leg()) return;
  // Its corners hug what it goes around, so it slows until it swings out by only this many radii.
  constexpr float swing = 0.3F;
  const Vec2 inbound = unit_or(path.corner() - agent.place.at, agent.intent.heading);
  const Vec2 onward = unit_or(path.corners[path.next + 1] - path.corner(), inbound);
  agent.corner.run_on = swing * agent.radius / std::max(1 - dot(inbound, onward), 1e-3F);
}

}  // namespace throng::sim
