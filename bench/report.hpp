// What the benchmarks found: a row for each run as it ends, and the table of figures at the end.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/crowd.hpp"

namespace throng::bench {

struct Run {
  std::string benchmark;
  std::string engine;
  std::size_t agents = 0;
  double mean_ms = 0;
  double slowest_ms = 0;
  double gained = 0;  ///< The mean metres by which agents neared their goals or targets.
  double left = 0;    ///< The mean metres still to their goals or targets.

  double agent_ns() const { return mean_ms * 1e6 / static_cast<double>(agents); }
};

struct Target {
  enum class Kind { none, at_least, at_most, under, yes };

  Kind kind = Kind::none;
  double bound = 0;
};

constexpr Target at_least(double bound) { return {Target::Kind::at_least, bound}; }
constexpr Target at_most(double bound) { return {Target::Kind::at_most, bound}; }
constexpr Target under(double bound) { return {Target::Kind::under, bound}; }
/// For a figure that is 1 or 0.
inline constexpr Target must_hold{Target::Kind::yes};

struct Figure {
  std::string benchmark;
  std::string name;
  double value = 0;  ///< Infinite for a time that the run did not reach.
  Target target;
};

class Report {
 public:
  void add(const Run& run);
  void add(const Figure& figure) { figures_.push_back(figure); }
  void print_figures() const;
  /// A row for each measure of each run, then one for each figure.
  Status write_csv(const std::string& path) const;

 private:
  std::vector<Run> runs_;
  std::vector<Figure> figures_;
};

/// As nanoseconds for each agent and tick.
void print_phases(std::span<const PhaseTime> phases, double agent_ticks);

}  // namespace throng::bench
