// The figures of a run, and their JSON form.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "record/arrivals.hpp"
#include "record/held.hpp"
#include "record/overlap.hpp"
#include "throng/io/record.hpp"

namespace throng::io {
namespace {

constexpr std::uint32_t metrics_version = 1;
/// Looking at positions costs about as much as a step, and pushes the crowd out of the cache.
constexpr std::uint32_t ticks_between_samples = 10;

std::uint32_t count_present(const Frame& frame) {
  const auto is_present = [](const std::optional<Vec3>& at) { return at.has_value(); };
  return static_cast<std::uint32_t>(std::ranges::count_if(frame.positions, is_present));
}

/// What the sampled positions have shown so far.
struct Samples {
  void add(const Scene& scene, const Frame& frame) {
    if (last_tick == frame.tick) return;
    last_tick = frame.tick;
    arrivals.update(scene, frame);
    for (const float overlap : find_overlaps(scene, frame)) {
      deepest = std::max(deepest, overlap);
      if (overlap > visible_overlap) ++overlapping;
    }
    agents += count_present(frame);
  }

  std::optional<std::uint32_t> last_tick;
  Arrivals arrivals;
  std::uint64_t agents = 0;
  std::uint64_t overlapping = 0;
  float deepest = 0;
};

void add_step_times(std::vector<double> tick_ms, Metrics& metrics) {
  if (tick_ms.empty()) return;
  std::sort(tick_ms.begin(), tick_ms.end());
  metrics.mean_ms =
      std::accumulate(tick_ms.begin(), tick_ms.end(), 0.0) / static_cast<double>(tick_ms.size());
  metrics.p99_ms = tick_ms[tick_ms.size() * 99 / 100];
  metrics.max_ms = tick_ms.back();
}

std::string number_or_null(std::optional<double> value) {
  return value ? fmt::format("{:.6g}", *value) : "null";
}

/// The keys that only Throng has, each after a comma.
std::string throngs_own_keys(const Metrics& metrics) {
  if (metrics.state_hash == 0) return {};
  std::vector<std::string> phases;
  phases.reserve(metrics.phases.size());
  for (const Metrics::Phase& phase : metrics.phases) {
    phases.push_back(fmt::format(R"("{}": {:.6g})", phase.name, phase.mean_ms));
  }
  // The hash is a text, since many readers of JSON round a number to 53 bits.
  return fmt::format(R"(,
  "phase_ms": {{{}}},
  "simulation_version": {},
  "state_hash": "{:016x}",
  "held": {})",
                     fmt::join(phases, ", "), simulation_version, metrics.state_hash,
                     held_as_json(metrics.held));
}

}  // namespace

struct Meter::Impl {
  Samples samples_up_to(const Scene& scene, const Frame& last) const {
    Samples all = samples;
    all.add(scene, last);
    return all;
  }
  Metrics metrics(const Scene& scene, const Frame& last, const Samples& all) const;

  std::vector<double> tick_ms;
  std::vector<Metrics::Phase> phases;
  Samples samples;
};

Meter::Meter() : impl_(std::make_unique<Impl>()) {}
Meter::~Meter() = default;
Meter::Meter(Meter&& other) noexcept = default;
Meter& Meter::operator=(Meter&& other) noexcept = default;

void Meter::record(const Scene& scene, const Frame& frame) {
  if (frame.milliseconds == 0) return;
  impl_->tick_ms.push_back(frame.milliseconds);
  if (frame.tick % ticks_between_samples == 0) impl_->samples.add(scene, frame);
}

void Meter::record(const Player& player) {
  if (player.tick_milliseconds() == 0) return;
  const bool sampled = player.tick() % ticks_between_samples == 0;
  record(player.scene(),
         sampled ? frame_of(player) : Frame{player.tick(), player.tick_milliseconds()});
  const auto ticks = static_cast<double>(impl_->tick_ms.size());
  const std::span<const PhaseTime> phases = player.crowd().stats().phases;
  std::vector<Metrics::Phase>& means = impl_->phases;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (i == means.size()) means.push_back({phases[i].name});
    means[i].mean_ms += (phases[i].milliseconds - means[i].mean_ms) / ticks;
  }
}

Metrics Meter::Impl::metrics(const Scene& scene, const Frame& last, const Samples& all) const {
  const Arrivals& arrivals = all.arrivals;
  const auto seconds_until = [&](std::uint32_t count) -> std::optional<double> {
    const std::optional<std::uint32_t> tick = arrivals.tick_of(count);
    return tick ? std::optional(*tick / scene.tick_rate) : std::nullopt;
  };
  const std::size_t steps = std::min<std::size_t>(tick_ms.size(), last.tick);
  Metrics metrics{
      .agents = count_present(last),
      .first_tick = last.tick - static_cast<std::uint32_t>(steps),
      .last_tick = last.tick,
      .travellers = arrivals.travellers(),
      .arrived = arrivals.arrived(),
      .half_arrived_seconds = seconds_until((arrivals.travellers() + 1) / 2),
      .all_arrived_seconds = seconds_until(arrivals.travellers()),
      .overlapping_percent = 100 * static_cast<double>(all.overlapping) /
                             static_cast<double>(std::max<std::uint64_t>(all.agents, 1)),
      .deepest_percent = 100.0 * all.deepest};
  for (const std::uint32_t agent : arrivals.absent()) {
    ++metrics.not_arrived[agent < last.states.size() ? last.states[agent] : AgentState::idle];
  }
  add_step_times(tick_ms, metrics);
  return metrics;
}

Metrics Meter::metrics(const Scene& scene, const Frame& last) const {
  return impl_->metrics(scene, last, impl_->samples_up_to(scene, last));
}

Metrics Meter::metrics(const Player& player) const {
  const Frame last = frame_of(player);
  const Samples all = impl_->samples_up_to(player.scene(), last);
  Metrics found = impl_->metrics(player.scene(), last, all);
  found.held = find_held(player, all.arrivals.absent());
  found.phases = impl_->phases;
  found.state_hash = player.crowd().state_hash();
  return found;
}

std::string to_json(const Metrics& metrics) {
  return fmt::format(R"({{
  "version": {},
  "agents": {},
  "first_tick": {},
  "last_tick": {},
  "ticks": {},
  "travellers": {},
  "arrived": {},
  "arrival_seconds": {{"half": {}, "all": {}}},
  "overlap_percent": {{"agents": {:.6g}, "deepest": {:.6g}}},
  "step_ms": {{"mean": {:.6g}, "p99": {:.6g}, "max": {:.6g}}}{}
}}
)",
                     metrics_version, metrics.agents, metrics.first_tick, metrics.last_tick,
                     metrics.ticks(), metrics.travellers, metrics.arrived,
                     number_or_null(metrics.half_arrived_seconds),
                     number_or_null(metrics.all_arrived_seconds), metrics.overlapping_percent,
                     metrics.deepest_percent, metrics.mean_ms, metrics.p99_ms, metrics.max_ms,
                     throngs_own_keys(metrics));
}

}  // namespace throng::io
