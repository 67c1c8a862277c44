// Plays each scenario on each engine, and prints the table.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <optional>
#include <span>

#include "engine.hpp"

namespace throng::bench {
namespace {

constexpr std::string_view row_format = "{:<10}{:<23}{:>12}{:>10}{:>12}{:>8}{:>10}\n";
constexpr double longest_run = 3600;

struct Request {
  std::vector<Scenario> chosen;
  double seconds = 0;  ///< With 0, each scenario's own.
};

std::optional<Request> read_arguments(std::span<char*> arguments) {
  Request request;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view word = arguments[i];
    if (word == "--seconds" && i + 1 < arguments.size()) {
      const std::string_view number = arguments[++i];
      const char* const end = number.data() + number.size();
      const bool whole = std::from_chars(number.data(), end, request.seconds).ptr == end;
      if (!whole || !(request.seconds > 0 && request.seconds <= longest_run)) return std::nullopt;
      continue;
    }
    const auto* const found = std::find_if(scenarios.begin(), scenarios.end(),
                                           [&](const Scenario& one) { return one.name == word; });
    if (found == scenarios.end()) return std::nullopt;
    request.chosen.push_back(*found);
  }
  if (request.chosen.empty()) request.chosen.assign(scenarios.begin(), scenarios.end());
  return request;
}

/// The mean distance that agents gained on their goals. An engine is not fast if it stands still.
double mean_gain(const io::Scene& scene, const Outcome& outcome) {
  double sum = 0;
  for (std::size_t i = 0; i < scene.agents.size(); ++i) {
    const io::SceneAgent& agent = scene.agents[i];
    const auto* trip = agent.orders.empty() ? nullptr : get_if<io::GoalOrder>(&agent.orders.back());
    if (trip == nullptr) continue;
    const auto left = [&](Vec3 at) { return std::hypot(trip->goal.x - at.x, trip->goal.z - at.z); };
    sum += left(agent.position) - left(outcome.positions[i]);
  }
  return sum / static_cast<double>(scene.agents.size());
}

Status compare(const Scenario& scenario, double seconds) {
  Result<Workload> workload = scenario.make(scenario.agent_count);
  if (!workload) return workload.error();
  io::Scene& scene = workload->scene;
  scene.tick_count = static_cast<std::uint32_t>(std::ceil(seconds * scene.tick_rate));
  double first_mean = 0;
  for (const Engine& engine : engines) {
    const Result<Outcome> outcome = engine.play(*workload);
    if (!outcome) return outcome.error();
    const std::vector<double>& ticks = outcome->tick_ms;
    const double mean = std::accumulate(ticks.begin(), ticks.end(), 0.0) / scene.tick_count;
    if (&engine == engines.data()) first_mean = mean;
    fmt::print(row_format, scenario.name, engine.name,
               fmt::format("{:.0f}", mean * 1e6 / static_cast<double>(scene.agents.size())),
               fmt::format("{:.2f}", mean),
               fmt::format("{:.2f}", *std::max_element(ticks.begin(), ticks.end())),
               fmt::format("{:.1f}", mean / first_mean),
               fmt::format("{:.1f}", mean_gain(scene, *outcome)));
    std::fflush(stdout);
  }
  return {};
}

int run(std::span<char*> arguments) {
  const std::optional<Request> request = read_arguments(arguments);
  if (!request) {
    fmt::print(stderr, "usage: throng_bench [--seconds S] [SCENARIO...]\nscenarios:");
    for (const Scenario& scenario : scenarios) fmt::print(stderr, " {}", scenario.name);
    fmt::print(stderr, "\n");
    return 2;
  }
  fmt::print(row_format, "scenario", "engine", "ns an agent", "mean ms", "slowest ms", "ratio",
             "gained m");
  for (const Scenario& scenario : request->chosen) {
    const double seconds = request->seconds > 0 ? request->seconds : scenario.seconds;
    if (const Status status = compare(scenario, seconds); !status) {
      fmt::print(stderr, "{}: {}\n", scenario.name, status.error().message);
      return 1;
    }
  }
  return 0;
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) { return throng::bench::run({argv + 1, argv + argc}); }
