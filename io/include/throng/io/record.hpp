// What a run leaves behind: a trace, figures and a picture.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/io/output_file.hpp"
#include "throng/io/player.hpp"

namespace throng::io {

/// Appends a CSV row `tick,agent,x,y,z` for each agent. At tick 0 the heading comes first.
Status write_trace(const Player& player, OutputFile& file);

struct Metrics {
  struct Phase {
    std::string name;
    double mean_ms = 0;
  };

  std::uint32_t agents = 0;
  std::uint32_t ticks = 0;
  std::uint32_t travellers = 0;  ///< Agents whose last order is one that can arrive,
  std::uint32_t arrived = 0;     ///< and those of them that have.
  /// The share of agents that overlap another by over a tenth of their two radii, and the worst
  /// overlap, where 100 is one agent exactly on another. Both are sampled on every tenth tick.
  double overlapping_percent = 0;
  double deepest_percent = 0;
  double mean_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
  std::vector<Phase> phases;
  std::uint64_t state_hash = 0;
};

std::string to_json(const Metrics& metrics);

/// Gathers the figures of a run.
class Meter {
 public:
  /// Call after each step.
  void record(const Player& player);
  Metrics metrics(const Player& player) const;

 private:
  void sample_overlap(const Player& player);

  std::vector<double> tick_ms_;
  std::vector<Metrics::Phase> phases_;
  std::uint64_t sampled_ = 0;
  std::uint64_t overlapping_ = 0;
  float deepest_ = 0;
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
