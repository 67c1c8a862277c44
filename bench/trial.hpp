// One benchmark in progress: it plays workloads as the command line asks, and reports on them.
#pragma once

#include <string>
#include <string_view>

#include "engine.hpp"
#include "report.hpp"

namespace throng::bench {

struct Options {
  double seconds = 0;  ///< Simulated. With 0, each benchmark's own.
  double scale = 1;    ///< The share of the agents, players or crowds to play.
  bool peers = true;
  bool phases = false;
};

struct Variant {
  Engine engine = throng_engine;
  std::string_view label;  ///< Follows the engine's name.
  std::uint32_t threads = 1;
  std::uint32_t untimed_ticks = 0;  ///< Played first, on top of the benchmark's time.
};

struct Played {
  Run run;
  Outcome outcome;
};

class Trial {
 public:
  Trial(std::string_view name, double seconds, const Options& options, Report& report);

  std::uint32_t scaled(std::uint32_t count) const;
  std::uint32_t ticks() const { return ticks_; }
  bool with_peers() const { return options_.peers; }

  Result<Played> play(const Result<Workload>& workload, const Variant& variant = {});
  /// Plays Throng and then the peers, and returns Throng's run. The target is for the demo's peer.
  Result<Played> race(const Result<Workload>& workload, Target speedup, std::uint32_t threads = 1);
  void figure(std::string name, double value, Target target = {});

 private:
  std::string name_;
  std::uint32_t ticks_;
  const Options& options_;
  Report& report_;
};

}  // namespace throng::bench
