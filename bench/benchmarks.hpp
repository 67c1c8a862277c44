// The benchmarks. To add one, write a function and list it in benchmarks.cpp.
#pragma once

#include <span>
#include <string_view>

#include "trial.hpp"

namespace throng::bench {

struct Benchmark {
  std::string_view name;
  Status (*run)(Trial& trial);
  double seconds = 0;  ///< Simulated, in each of its runs.
  std::string_view summary;
  bool runs_by_default = true;  ///< One that takes many minutes has to be named.
};

std::span<const Benchmark> benchmarks();

}  // namespace throng::bench
