// Plays a workload on Throng.
#include "byte_counter.hpp"
#include "engine.hpp"
#include "host_loop.hpp"
#include "throng/io/player.hpp"
#include "throng/thread_pool.hpp"

namespace throng::bench {
namespace {

Status step(io::Player& player, const std::vector<Lap>& laps) {
  for (std::size_t i = 0; i < laps.size(); ++i) {
    const Vec3 position = laps[i].position(player.tick() + 1);
    Status status = player.crowd().set_position(player.agents()[i], position);
    if (!status) return status;
  }
  return player.step();
}

bool anyone_planning(const Crowd& crowd) {
  for (const AgentInfo& agent : crowd.agents()) {
    if (agent.state == AgentState::planning) return true;
  }
  return false;
}

void note_tick(const io::Player& player, Outcome& outcome) {
  const StepStats stats = player.crowd().stats();
  outcome.phases.resize(stats.phases.size());
  for (std::size_t i = 0; i < stats.phases.size(); ++i) {
    outcome.phases[i].name = stats.phases[i].name;
    outcome.phases[i].milliseconds += stats.phases[i].milliseconds;
  }
  outcome.awake = stats.awake;
  if (!outcome.planned_seconds && !anyone_planning(player.crowd())) {
    outcome.planned_seconds = player.seconds();
  }
}

}  // namespace

Result<Outcome> play_throng(const Workload& workload, const Setup& setup) {
  const bool single = workload.scenes.size() == 1;
  ThreadPool pool(setup.threads);
  const Tasks tasks = setup.threads > 1 ? pool.tasks() : Tasks{};
  ByteCounter counter;
  std::vector<io::Player> players;
  for (io::Scene scene : workload.scenes) {
    if (single) {
      scene.crowd.tasks = tasks;
      scene.crowd.allocator = counter.allocator();
    }
    Result<io::Player> player = io::Player::create(std::move(scene));
    if (!player) return player.error();
    players.push_back(std::move(*player));
  }

  Outcome outcome;
  for (std::uint32_t tick = 0; tick < setup.ticks; ++tick) {
    const Result<double> spent = time_tick(
        tasks, players.size(), [&](std::uint32_t i) { return step(players[i], workload.laps); });
    if (!spent) return spent.error();
    outcome.tick_ms.push_back(*spent);
    if (single && tick >= setup.untimed_ticks) note_tick(players.front(), outcome);
  }
  for (const io::Player& player : players) {
    for (const AgentId agent : player.agents()) {
      outcome.positions.push_back(player.crowd().agent(agent)->position);
    }
  }
  outcome.peak_bytes = counter.peak();
  if (single) outcome.state_hash = players.front().crowd().state_hash();
  return outcome;
}

}  // namespace throng::bench
