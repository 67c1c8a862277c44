// The figures of a run, and their JSON form.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "body_grid.hpp"
#include "throng/io/record.hpp"

namespace throng::io {
namespace {

/// Looking for overlaps costs about as much as a step, and pushes the crowd out of the cache.
constexpr std::uint32_t ticks_between_samples = 10;
/// Of the two radii. Anything shallower passes for touching.
constexpr float visible_overlap = 0.1F;

bool can_arrive(const std::vector<SceneOrder>& orders) {
  return !orders.empty() && !std::holds_alternative<VelocityOrder>(orders.back()) &&
         !std::holds_alternative<FleeOrder>(orders.back());
}

/// For each agent, whether its last order so far is one that can arrive.
std::vector<bool> find_travellers(const Player& player) {
  std::vector<bool> travels;
  for (const SceneAgent& agent : player.scene().agents) travels.push_back(can_arrive(agent.orders));
  for (const Cue& cue : player.scene().script) {
    const auto* change = std::get_if<AgentChange>(&cue.change);
    if (cue.tick >= player.tick() || change == nullptr) continue;
    if (change->orders.empty() && change->kind != AgentChange::Kind::stop) continue;
    for (const std::uint32_t agent : change->agents) travels[agent] = can_arrive(change->orders);
  }
  return travels;
}

}  // namespace

void Meter::record(const Player& player) {
  tick_ms_.push_back(player.tick_milliseconds());
  const auto ticks = static_cast<double>(tick_ms_.size());
  const std::span<const PhaseTime> phases = player.crowd().stats().phases;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (i == phases_.size()) phases_.push_back({phases[i].name});
    phases_[i].mean_ms += (phases[i].milliseconds - phases_[i].mean_ms) / ticks;
  }
  if (player.tick() % ticks_between_samples == 0 || player.finished()) sample_overlap(player);
}

void Meter::sample_overlap(const Player& player) {
  std::vector<Body> bodies;
  bodies.reserve(player.crowd().agent_count());
  float largest_radius = 0;
  for (const AgentInfo& agent : player.crowd().agents()) {
    bodies.push_back({agent.position, agent.radius, player.crowd().def(agent.id)->height});
    largest_radius = std::max(largest_radius, agent.radius);
  }
  BodyGrid grid(largest_radius, bodies.size());
  for (const Body& body : bodies) grid.add(body);
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const float overlap = grid.deepest_overlap(bodies[i], i);
    deepest_ = std::max(deepest_, overlap);
    if (overlap > visible_overlap) ++overlapping_;
  }
  sampled_ += bodies.size();
}

Metrics Meter::metrics(const Player& player) const {
  Metrics metrics{.agents = player.crowd().agent_count(),
                  .ticks = player.tick(),
                  .deepest_percent = 100.0 * deepest_,
                  .phases = phases_,
                  .state_hash = player.crowd().state_hash()};
  const std::vector<bool> travels = find_travellers(player);
  for (std::size_t i = 0; i < player.agents().size(); ++i) {
    const Result<AgentInfo> agent = player.crowd().agent(player.agents()[i]);
    if (!agent || !travels[i] || player.scene().agents[i].def.host_moved) continue;
    ++metrics.travellers;
    if (agent->state == AgentState::arrived) ++metrics.arrived;
  }
  if (sampled_ > 0) {
    metrics.overlapping_percent =
        100 * static_cast<double>(overlapping_) / static_cast<double>(sampled_);
  }
  if (!tick_ms_.empty()) {
    std::vector<double> sorted = tick_ms_;
    std::sort(sorted.begin(), sorted.end());
    metrics.mean_ms =
        std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(sorted.size());
    metrics.p99_ms = sorted[sorted.size() * 99 / 100];
    metrics.max_ms = sorted.back();
  }
  return metrics;
}

std::string to_json(const Metrics& metrics) {
  std::vector<std::string> phases;
  phases.reserve(metrics.phases.size());
  for (const Metrics::Phase& phase : metrics.phases) {
    phases.push_back(fmt::format(R"("{}": {:.6g})", phase.name, phase.mean_ms));
  }
  // The hash is a text, since many readers of JSON round a number to 53 bits.
  return fmt::format(R"({{
  "agents": {},
  "ticks": {},
  "travellers": {},
  "arrived": {},
  "overlap_percent": {{"agents": {:.6g}, "deepest": {:.6g}}},
  "step_ms": {{"mean": {:.6g}, "p99": {:.6g}, "max": {:.6g}}},
  "phase_ms": {{{}}},
  "simulation_version": {},
  "state_hash": "{:016x}"
}}
)",
                     metrics.agents, metrics.ticks, metrics.travellers, metrics.arrived,
                     metrics.overlapping_percent, metrics.deepest_percent, metrics.mean_ms,
                     metrics.p99_ms, metrics.max_ms, fmt::join(phases, ", "), simulation_version,
                     metrics.state_hash);
}

}  // namespace throng::io
