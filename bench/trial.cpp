#include "trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "town.hpp"

namespace throng::bench {
namespace {

/// An engine is not fast if it stands still.
void measure_progress(const Workload& workload, std::span<const Vec3> positions, Run& run) {
  double before = 0;
  double after = 0;
  double count = 0;
  for (const io::Scene& scene : workload.scenes) {
    for (std::size_t i = 0; i < scene.agents.size(); ++i) {
      const io::SceneAgent& agent = scene.agents[i];
      if (agent.orders.empty()) continue;
      if (const auto* trip = std::get_if<io::GoalOrder>(&agent.orders.back())) {
        before += level_distance(agent.position, trip->goal);
        after += level_distance(positions[i], trip->goal);
      } else if (const auto* march = std::get_if<io::GroupOrder>(&agent.orders.back())) {
        before += level_distance(agent.position, march->goal);
        after += level_distance(positions[i], march->goal);
      } else if (const auto* chase = std::get_if<io::ChaseOrder>(&agent.orders.back())) {
        before += level_distance(agent.position, scene.agents[chase->quarry].position);
        after += level_distance(positions[i], positions[chase->quarry]);
      }
      ++count;
    }
    positions = positions.subspan(scene.agents.size());
  }
  run.gained = (before - after) / count;
  run.left = after / count;
}

}  // namespace

Trial::Trial(std::string_view name, double seconds, const Options& options, Report& report)
    : name_(name),
      ticks_(static_cast<std::uint32_t>(
          std::ceil((options.seconds > 0 ? options.seconds : seconds) * tick_rate))),
      options_(options),
      report_(report) {}

std::uint32_t Trial::scaled(std::uint32_t count) const {
  return static_cast<std::uint32_t>(std::max(1L, std::lround(count * options_.scale)));
}

Result<Played> Trial::play(const Result<Workload>& workload, const Variant& variant) {
  if (!workload) return workload.error();
  const Setup setup{variant.untimed_ticks + ticks_, variant.threads, variant.untimed_ticks};
  Result<Outcome> outcome = variant.engine.play(*workload, setup);
  if (!outcome) return outcome.error();

  const std::span<const double> timed = std::span(outcome->tick_ms).last(ticks_);
  Run run{.benchmark = name_,
          .engine = std::string(variant.engine.name),
          .agents = workload->agent_count(),
          .mean_ms = std::accumulate(timed.begin(), timed.end(), 0.0) / ticks_,
          .slowest_ms = *std::max_element(timed.begin(), timed.end())};
  if (!variant.label.empty()) run.engine += fmt::format(" {}", variant.label);
  measure_progress(*workload, outcome->positions, run);
  report_.add(run);
  if (options_.phases) print_phases(outcome->phases, static_cast<double>(run.agents) * ticks_);
  return Played{std::move(run), std::move(*outcome)};
}

Result<Played> Trial::race(const Result<Workload>& workload, Target speedup,
                           std::uint32_t threads) {
  Result<Played> ours = play(workload, {.threads = threads});
  if (!ours || !options_.peers) return ours;
  for (const auto& [engine, target] : {std::pair{detour_demo, speedup}, {detour_cheapest, {}}}) {
    const Result<Played> peer = play(workload, {.engine = engine, .threads = threads});
    if (!peer) return peer.error();
    figure(fmt::format("times as fast as {}", engine.name), peer->run.mean_ms / ours->run.mean_ms,
           target);
  }
  return ours;
}

void Trial::figure(std::string name, double value, Target target) {
  report_.add(Figure{name_, std::move(name), value, target});
}

}  // namespace throng::bench
