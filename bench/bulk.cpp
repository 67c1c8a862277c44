#include "bulk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "stopwatch.hpp"

namespace throng::bench {
namespace {

/// What a host keeps for each agent.
struct Unit {
  AgentId id;
  Vec3 start;
  Vec3 goal;
  Vec3 position;
  Vec3 velocity;
  AgentState state = AgentState::idle;
};

constexpr std::array<std::string_view, 4> call_names{"add_many", "move_many", "read_many",
                                                     "read_all"};
/// In milliseconds, in the order of the names.
using CallTimes = std::array<double, call_names.size()>;

struct SingleCalls {
  static void show(const AgentInfo& info, Unit& unit) {
    unit.position = info.position;
    unit.velocity = info.velocity;
    unit.state = info.state;
  }

  void add(const AgentDef& def) const {
    for (Unit& unit : units) unit.id = *crowd.add(unit.start, def);
  }
  void move() const {
    for (const Unit& unit : units) crowd.move_to(unit.id, unit.goal);
  }
  void read_listed() const {
    for (Unit& unit : units) show(*crowd.agent(unit.id), unit);
  }
  void read_all() const {
    for (const AgentInfo& info : crowd.agents()) show(info, units[info.id.index]);
  }

  Crowd& crowd;
  std::span<Unit> units;
};

struct BulkCalls {
  AgentArrays arrays() const {
    return {.positions = {units, &Unit::position},
            .velocities = {units, &Unit::velocity},
            .states = {units, &Unit::state}};
  }

  void add(const AgentDef& def) const {
    crowd.add_many({units, &Unit::start}, {&def, 1}, {units, &Unit::id});
  }
  void move() const { crowd.move_many({units, &Unit::id}, {units, &Unit::goal}); }
  void read_listed() const { crowd.read_many({units, &Unit::id}, arrays()); }
  void read_all() const { crowd.read_all(arrays()); }

  Crowd& crowd;
  std::span<Unit> units;
};

/// Keeps the least times, and returns the state hash. Each read follows a step, as a host's does.
template <class Calls>
std::uint64_t time_calls(const Trial& trial, const io::Scene& scene, CallTimes& least) {
  std::vector<Unit> units;
  units.reserve(scene.agents.size());
  for (const io::SceneAgent& agent : scene.agents) {
    units.push_back({{}, agent.position, std::get<io::GoalOrder>(agent.orders.front()).goal});
  }
  Crowd crowd(scene.mesh);
  const Calls calls{crowd, units};
  const auto after_steps = [&](auto read) {
    double spent = 0;
    for (std::uint32_t tick = 0; tick < trial.ticks(); ++tick) {
      crowd.step(static_cast<float>(1 / tick_rate));
      spent += milliseconds_of(read);
    }
    return spent / trial.ticks();
  };
  const CallTimes times{milliseconds_of([&] { calls.add(scene.agents.front().def); }),
                        milliseconds_of([&] { calls.move(); }),
                        after_steps([&] { calls.read_listed(); }),
                        after_steps([&] { calls.read_all(); })};
  std::ranges::transform(least, times, least.begin(),
                         [](double a, double b) { return std::min(a, b); });
  return crowd.state_hash();
}

}  // namespace

Status bulk(Trial& trial) {
  constexpr int tries = 3;  // The sides take turns, so that a slow spell of the machine hits both.
  const Result<Workload> town = make_town(trial.scaled(10'000));
  if (!town) return town.error();
  const io::Scene& scene = town->scenes.front();
  CallTimes single;
  single.fill(std::numeric_limits<double>::infinity());
  CallTimes many = single;
  bool same = true;
  for (int i = 0; i < tries; ++i) {
    const std::uint64_t hash = time_calls<SingleCalls>(trial, scene, single);
    same = time_calls<BulkCalls>(trial, scene, many) == hash && same;
  }
  for (std::size_t k = 0; k < call_names.size(); ++k) {
    trial.figure(fmt::format("{}, ns an agent", call_names[k]),
                 1e6 * many[k] / static_cast<double>(scene.agents.size()));
    trial.figure(fmt::format("{}, times as fast as single calls", call_names[k]),
                 single[k] / many[k]);
  }
  trial.figure("the two state hashes are equal", same ? 1 : 0, must_hold);
  return {};
}

}  // namespace throng::bench
