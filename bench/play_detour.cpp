// Plays a workload on stock DetourCrowd.
#include "engine.hpp"
#include "host_loop.hpp"
#include "stock/mesh_file.hpp"
#include "stock/player.hpp"
#include "throng/thread_pool.hpp"

namespace throng::bench {
namespace {

Status step(stock::Player& player, const std::vector<Lap>& laps) {
  for (std::uint32_t i = 0; i < laps.size(); ++i) {
    player.set_position(i, laps[i].position(player.tick() + 1));
  }
  return player.step();
}

Result<Outcome> play(const Workload& workload, const Setup& setup, const stock::Quality& quality) {
  const std::unique_ptr<dtNavMesh> mesh = stock::load_in_detour(workload.navmesh);
  if (!mesh) return Error{ErrorCode::bad_data, "stock Detour cannot load the navmesh"};
  std::vector<stock::Player> players;
  for (const io::Scene& scene : workload.scenes) {
    Result<stock::Player> player = stock::Player::create(scene, *mesh, quality);
    if (!player) return player.error();
    players.push_back(std::move(*player));
  }

  ThreadPool pool(setup.threads);
  Outcome outcome;
  for (std::uint32_t tick = 0; tick < setup.ticks; ++tick) {
    const Result<double> spent = time_tick(pool.tasks(), players.size(), [&](std::uint32_t i) {
      return step(players[i], workload.laps);
    });
    if (!spent) return spent.error();
    outcome.tick_ms.push_back(*spent);
  }
  for (const stock::Player& player : players) {
    for (const std::optional<Vec3>& at : player.frame().positions) outcome.positions.push_back(*at);
  }
  return outcome;
}

}  // namespace

Result<Outcome> play_detour_demo(const Workload& workload, const Setup& setup) {
  return play(workload, setup, stock::demo_quality);
}

Result<Outcome> play_detour_cheapest(const Workload& workload, const Setup& setup) {
  return play(workload, setup, stock::cheapest_quality);
}

}  // namespace throng::bench
