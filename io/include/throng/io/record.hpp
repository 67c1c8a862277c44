// What a run leaves behind: a trace, figures and a picture.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/frame.hpp"
#include "throng/io/output_file.hpp"
#include "throng/io/player.hpp"

namespace throng::io {

/// Appends a CSV row `tick,agent,x,y,z` for each agent. Before the player's first step, at
/// whatever tick it starts, the heading comes first.
Status write_trace(const Player& player, OutputFile& file);

/// An agent whose order is not met.
struct HeldAgent {
  std::uint32_t agent = 0;  ///< Its index in the scene.
  /// The name of its `Reason`. If it has none: "under_way", "paused", "off_mesh" or "no_order".
  std::string reason;
  std::optional<Culprit> by;
};

/// All but the states, the phases, the hash and `held` come from positions and times alone,
/// whatever the engine. Positions are sampled on every tenth tick and the last.
struct Metrics {
  struct Phase {
    std::string name;
    double mean_ms = 0;
  };

  std::uint32_t ticks() const { return last_tick - first_tick; }

  std::uint32_t agents = 0;
  std::uint32_t first_tick = 0;  ///< Where the run started.
  std::uint32_t last_tick = 0;   ///< Where the run ended.
  std::uint32_t travellers = 0;  ///< Agents whose last order is one that can arrive.
  std::uint32_t arrived = 0;     ///< The travellers that end at their goal.
  /// How many of the other travellers end in each state.
  std::map<AgentState, std::uint32_t> not_arrived;
  /// The scene's time by which half of the travellers, and all, had each got there once.
  std::optional<double> half_arrived_seconds;
  std::optional<double> all_arrived_seconds;
  /// The share of agents that overlap another by over a tenth of their two radii, and the worst
  /// overlap, where 100 is one agent exactly on another.
  double overlapping_percent = 0;
  double deepest_percent = 0;
  double mean_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
  std::vector<Phase> phases;
  std::uint64_t state_hash = 0;  ///< 0 for another engine.
  std::vector<HeldAgent> held;   ///< At the end, in the scene's order. Empty for another engine.
};

std::string to_json(const Metrics& metrics);

/// Gathers the figures of a run, which may start and stop at any tick.
class Meter {
 public:
  Meter();
  ~Meter();
  Meter(Meter&& other) noexcept;
  Meter& operator=(Meter&& other) noexcept;
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  /// Call after each step. A call before the first is passed over.
  void record(const Player& player);
  Metrics metrics(const Player& player) const;

  /// The same for any engine.
  void record(const Scene& scene, const Frame& frame);
  Metrics metrics(const Scene& scene, const Frame& last) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Draws the level from above, with the agents and their tracks.
class Picture {
 public:
  /// Call before the first step, and after each. Long or large runs are thinned.
  void record(const Player& player);
  /// The bytes of a PNG file. A layer that is named comes as a heat map, with the agents' plans.
  Result<std::string> png(const Player& player, const std::string& layer = {}) const;

 private:
  std::vector<std::vector<Vec3>> tracks_;
};

}  // namespace throng::io
