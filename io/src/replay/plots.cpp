#include "replay/plots.hpp"

#include <algorithm>

#include "body_grid.hpp"
#include "replay/cast.hpp"

namespace throng::io::replay {
namespace {

constexpr float visible_overlap = 0.1F;
constexpr double parts_in_deepest = 1000;
constexpr double parts_in_millisecond = 10'000;

bool can_arrive(const std::vector<SceneOrder>& orders) {
  return !orders.empty() && !std::holds_alternative<VelocityOrder>(orders.back()) &&
         !std::holds_alternative<FleeOrder>(orders.back());
}

std::vector<bool> find_travellers(const Scene& scene, std::uint32_t tick) {
  std::vector<bool> travels;
  for (const SceneAgent& agent : scene.agents) travels.push_back(can_arrive(agent.orders));
  for (const Cue& cue : scene.script) {
    const auto* change = std::get_if<AgentChange>(&cue.change);
    if (cue.tick >= tick || change == nullptr) continue;
    if (change->orders.empty() && change->kind != AgentChange::Kind::stop) continue;
    for (const std::uint32_t agent : change->agents) travels[agent] = can_arrive(change->orders);
  }
  return travels;
}

}  // namespace

Census take_census(const Scene& scene, const ReplayTick& tick) {
  const auto body = [&](std::size_t i) {
    return Body{tick.agents[i].position, scene.agents[i].def.radius, scene.agents[i].def.height};
  };
  float largest_radius = 0;
  for (const SceneAgent& agent : scene.agents) {
    largest_radius = std::max(largest_radius, agent.def.radius);
  }
  BodyGrid grid(largest_radius, tick.agents.size());
  for (std::size_t i = 0; i < tick.agents.size(); ++i) {
    if (tick.agents[i].present) grid.add(body(i));
  }
  const std::vector<bool> travels = find_travellers(scene, tick.tick);
  Census census;
  census.overlaps.resize(tick.agents.size());
  for (std::size_t i = 0; i < tick.agents.size(); ++i) {
    if (!tick.agents[i].present) continue;
    const float overlap = grid.deepest_overlap(body(i), census.present++);
    census.deepest = std::max(census.deepest, overlap);
    census.overlaps[i] = overlap > visible_overlap;
    if (census.overlaps[i]) ++census.overlapping;
    if (!travels[i] || scene.agents[i].def.host_moved) continue;
    ++census.travellers;
    if (tick.agents[i].state == AgentState::arrived) ++census.arrived;
  }
  return census;
}

void Plots::record(std::uint32_t tick, const Census& census) {
  if (!track_.due(tick)) return;
  track_.add(tick, {{whole(census.present), whole(census.travellers), whole(census.arrived),
                     whole(census.overlapping), whole(census.deepest * parts_in_deepest)},
                    {whole(slowest_ * parts_in_millisecond)}});
  slowest_ = 0;
}

}  // namespace throng::io::replay
