#include "benchmarks.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "building.hpp"
#include "bulk.hpp"
#include "byte_counter.hpp"
#include "rollback.hpp"

namespace throng::bench {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double kibibyte = 1024;

Status status_of(const Result<Played>& played) { return played ? Status{} : played.error(); }

Result<Workload> usual_town(const Trial& trial) { return make_town(trial.scaled(10'000)); }

void add_agent_bytes(Trial& trial, const Played& played) {
  trial.figure(
      fmt::format("peak bytes an agent, among {}", played.run.agents),
      static_cast<double>(played.outcome.peak_bytes) / static_cast<double>(played.run.agents),
      under(kibibyte));
}

void add_same_state(Trial& trial, const Played& one, const Played& other) {
  trial.figure("the two state hashes are equal",
               one.outcome.state_hash == other.outcome.state_hash ? 1 : 0, must_hold);
}

Status town1k(Trial& trial) {
  return status_of(trial.race(make_town(trial.scaled(1000)), at_least(30)));
}

Status town10k(Trial& trial) { return status_of(trial.race(usual_town(trial), at_least(40))); }

/// It has no peer: DetourCrowd's grid cannot hold so many agents.
Status town100k(Trial& trial) {
  const Result<Workload> town = make_town(trial.scaled(100'000));
  const Result<Played> small = trial.play(usual_town(trial));
  if (!small) return small.error();
  const Result<Played> one = trial.play(town);
  if (!one) return one.error();
  const Result<Played> two = trial.play(town, {.label = "2 threads", .threads = 2});
  if (!two) return two.error();
  trial.figure("an agent's cost over that in town10k", one->run.agent_ns() / small->run.agent_ns(),
               at_most(1.25));
  trial.figure("two threads, times as fast as one", one->run.mean_ms / two->run.mean_ms,
               at_least(1.8));
  add_same_state(trial, *one, *two);
  trial.figure("mean ms a tick on two threads", two->run.mean_ms, at_most(33.3));
  add_agent_bytes(trial, *one);
  return {};
}

Status town1m(Trial& trial) {
  const Result<Played> small = trial.play(usual_town(trial));
  if (!small) return small.error();
  const Result<Played> large = trial.play(make_town(trial.scaled(1'000'000)));
  if (!large) return large.error();
  trial.figure("an agent's cost over that in town10k",
               large->run.agent_ns() / small->run.agent_ns(), at_most(1.6));
  add_agent_bytes(trial, *large);
  return {};
}

/// Each tick counts with its least time in several runs, since the system interrupts some.
Status add_spikes(Trial& trial, std::string_view name, const Result<Workload>& workload) {
  constexpr int tries = 3;
  std::vector<double> least(trial.ticks(), infinity);
  for (int i = 0; i < tries; ++i) {
    const Result<Played> played = trial.play(workload, {.label = name});
    if (!played) return played.error();
    std::ranges::transform(least, played->outcome.tick_ms, least.begin(),
                           [](double a, double b) { return std::min(a, b); });
  }
  const double mean = std::accumulate(least.begin(), least.end(), 0.0) / trial.ticks();
  trial.figure(fmt::format("slowest tick over the mean, in {}", name),
               std::ranges::max(least) / mean, at_most(2.5));
  trial.figure(fmt::format("the tick of the orders over the mean, in {}", name), least[0] / mean);
  return {};
}

Status spikes(Trial& trial) {
  Status status = add_spikes(trial, "town10k", usual_town(trial));
  if (status) status = add_spikes(trial, "town100k", make_town(trial.scaled(100'000)));
  if (status) status = add_spikes(trial, "city", make_city(trial.scaled(5000)));
  return status;
}

Status horde(Trial& trial) {
  return status_of(trial.race(make_horde(trial.scaled(50)), at_least(20)));
}

Status city(Trial& trial) {
  const Result<Workload> workload = make_city(trial.scaled(5000));
  const Result<Played> played = trial.race(workload, at_least(20));
  if (!played) return played.error();
  trial.figure("simulated seconds until no agent is planning",
               played->outcome.planned_seconds.value_or(infinity), at_most(2));
  trial.figure("polygons", workload->scenes.front().mesh.info().polygon_count, at_least(50'000));
  return {};
}

Status rest(Trial& trial) {
  constexpr auto settling_ticks = static_cast<std::uint32_t>(2 * tick_rate);
  const Result<Played> moving = trial.play(usual_town(trial));
  if (!moving) return moving.error();
  const Result<Played> resting = trial.play(make_resting_town(trial.scaled(10'000)),
                                            {.label = "at rest", .untimed_ticks = settling_ticks});
  if (!resting) return resting.error();
  trial.figure("a resting agent's cost over a moving one's",
               resting->run.mean_ms / moving->run.mean_ms, at_most(0.1));
  trial.figure("resting agents that are still awake", resting->outcome.awake);
  return {};
}

Status watchers(Trial& trial) {
  constexpr auto settling_ticks = static_cast<std::uint32_t>(2 * tick_rate);
  const Result<Played> walking = trial.play(usual_town(trial));
  if (!walking) return walking.error();
  const Result<Played> watching =
      trial.play(make_watching_town(trial.scaled(10'000)),
                 {.label = "watching", .untimed_ticks = settling_ticks});
  if (!watching) return watching.error();
  trial.figure("a watcher's cost over a walker's", watching->run.mean_ms / walking->run.mean_ms,
               at_most(0.2));
  return {};
}

Status armies(Trial& trial) {
  constexpr int tries = 3;  // The sides take turns, so that a slow spell of the machine hits both.
  const std::array workloads{make_armies(trial.scaled(100), false),
                             make_armies(trial.scaled(100), true), make_riders(trial.scaled(10))};
  constexpr std::array labels{"on their own", "in formation", "vehicles"};
  std::array least{infinity, infinity, infinity};
  for (int i = 0; i < tries; ++i) {
    for (std::size_t k = 0; k < workloads.size(); ++k) {
      const Result<Played> played = trial.play(workloads[k], {.label = labels[k]});
      if (!played) return played.error();
      least[k] = std::min(least[k], played->run.agent_ns());
    }
  }
  trial.figure("a soldier's cost in formation over a walker's", least[1] / least[0], at_most(1.5));
  trial.figure("a vehicle's cost over a walker's", least[2] / least[0]);
  return {};
}

Status servers(Trial& trial) {
  constexpr std::uint32_t host_threads = 2;
  return status_of(trial.race(make_instances(trial.scaled(500)), at_least(20), host_threads));
}

Status add_empty_crowd(Trial& trial, const Result<Workload>& workload) {
  if (!workload) return workload.error();
  const NavMesh& mesh = workload->scenes.front().mesh;
  ByteCounter counter;
  Crowd crowd(mesh, {.allocator = counter.allocator()});
  if (Status status = crowd.step(static_cast<float>(1 / tick_rate)); !status) return status;
  trial.figure(fmt::format("bytes of an empty crowd, on {} polygons", mesh.info().polygon_count),
               static_cast<double>(counter.peak()), under(64 * kibibyte));
  return {};
}

Status memory(Trial& trial) {
  for (const std::uint32_t count : {1000U, 10'000U}) {
    const Result<Played> played = trial.play(make_town(trial.scaled(count)));
    if (!played) return played.error();
    add_agent_bytes(trial, *played);
  }
  if (Status status = add_empty_crowd(trial, make_town(1000)); !status) return status;
  return add_empty_crowd(trial, make_city(0));
}

Status vectors(Trial& trial) {
  const Result<Workload> town = usual_town(trial);
  const auto play_on = [&](std::int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    Result<Played> played = trial.play(town, {.label = hwy::TargetName(target)});
    hwy::SetSupportedTargetsForTest(0);
    return played;
  };
  // The best comes first, and the one without vector instructions last.
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  const Result<Played> best = play_on(targets.front());
  if (!best) return best.error();
  const Result<Played> scalar = play_on(targets.back());
  if (!scalar) return scalar.error();

  const std::string ratio = fmt::format("{} times as fast as {}", hwy::TargetName(targets.front()),
                                        hwy::TargetName(targets.back()));
  trial.figure("the step, " + ratio, scalar->run.mean_ms / best->run.mean_ms);
  for (std::size_t i = 0; i < best->outcome.phases.size(); ++i) {
    const PhaseTime& phase = best->outcome.phases[i];
    if (std::string_view(phase.name) != "avoid") continue;
    trial.figure("its avoid phase, " + ratio,
                 scalar->outcome.phases[i].milliseconds / phase.milliseconds);
  }
  add_same_state(trial, *best, *scalar);
  return {};
}

Status curve(Trial& trial) {
  constexpr std::uint32_t most_for_peers = 20'000;  // DetourCrowd's grid loses agents soon after.
  for (const std::uint32_t count :
       {500U, 1000U, 2000U, 5000U, 10'000U, 20'000U, 50'000U, 100'000U}) {
    const Result<Workload> town = make_town(trial.scaled(count));
    for (const Engine& engine : {throng_engine, detour_demo, detour_cheapest}) {
      const Result<Played> played = trial.play(town, {.engine = engine});
      if (!played) return played.error();
      if (!trial.with_peers() || played->run.agents > most_for_peers) break;
    }
  }
  return {};
}

constexpr std::array<Benchmark, 18> all{{
    {"town1k", town1k, 20, "1,000 agents cross a town"},
    {"town10k", town10k, 20, "10,000 agents cross a town"},
    {"town100k", town100k, 20, "100,000 against 10,000, and two threads against one"},
    {"town1m", town1m, 20, "1,000,000 against 10,000", false},
    {"spikes", spikes, 20, "the slowest tick of town10k, town100k and city"},
    {"horde", horde, 60, "5,000 monsters chase 50 moving players"},
    {"city", city, 60, "5,000 agents with far goals on a large mesh"},
    {"rest", rest, 20, "resting agents against moving ones"},
    {"watchers", watchers, 20, "guards who watch for players, against walkers"},
    {"armies", armies, 20, "100 formations of 100, and vehicles, against plain walkers"},
    {"servers", servers, 20, "500 crowds of 30 on one mesh, on two threads"},
    {"building", building, 20, "obstacles come and go among 1,000 agents"},
    {"cursor", cursor, 1, "would_block among 414 towers"},
    {"rollback", rollback, 2, "the saves of an 8-frame rollback, among 2,000 agents"},
    {"bulk", bulk, 2, "calls for 10,000 agents at once, against single calls"},
    {"memory", memory, 20, "bytes of an agent and of an empty crowd"},
    {"vectors", vectors, 20, "vector instructions against none"},
    {"curve", curve, 10, "cost against agent count, for scripts/plot-cost"},
}};

}  // namespace

std::span<const Benchmark> benchmarks() { return all; }

}  // namespace throng::bench
