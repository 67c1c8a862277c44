#include "record/overlap.hpp"

#include "body_grid.hpp"

namespace throng::io {

std::vector<float> find_overlaps(const Scene& scene, const Frame& frame) {
  const std::size_t count = std::min(scene.agents.size(), frame.positions.size());
  const auto body_of = [&](std::size_t agent) {
    const AgentDef& def = scene.agents[agent].def;
    return Body{*frame.positions[agent], def.radius, def.height};
  };
  float largest_radius = 0;
  for (const SceneAgent& agent : scene.agents) {
    largest_radius = std::max(largest_radius, agent.def.radius);
  }
  BodyGrid grid(largest_radius, count);
  for (std::size_t agent = 0; agent < count; ++agent) {
    if (frame.positions[agent]) grid.add(body_of(agent));
  }
  std::vector<float> overlaps(count);
  std::uint32_t in_grid = 0;
  for (std::size_t agent = 0; agent < count; ++agent) {
    if (frame.positions[agent]) overlaps[agent] = grid.deepest_overlap(body_of(agent), in_grid++);
  }
  return overlaps;
}

}  // namespace throng::io
