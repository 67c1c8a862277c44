#include "crowd/space/immovables.hpp"

namespace throng::sim {

void Immovables::update(const Store& store) {
  const std::uint32_t revision = store.revisions().immovables;
  if (std::exchange(seen_revision_, revision) == revision) return;
  blockers_.clear();
  std::uint32_t count = 0;
  for (const ColdAgent& cold : store.cold) {
    if (cold.index == none) continue;
    const HotAgent& agent = store.hot[cold.index];
    if (!agent.has(flag::blocks_paths) || agent.has(flag::kinematic)) continue;
    if (!agent.on_floor() || agent.walks()) continue;
    // A vehicle that only waits for its turn will drive on.
    if (agent.has(flag::waits) && !agent.has(flag::set_immovable)) continue;
    const nav::Solid solid{.centre = agent.place.at,
                           .radius = agent.radius,
                           .low = agent.y,
                           .high = agent.y + agent.height};
    blockers_.put(count++, {solid, agent.handle, agent.layers});
  }
}

}  // namespace throng::sim
