#include "building.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "stock/player.hpp"
#include "stopwatch.hpp"
#include "tile_cache.hpp"

namespace throng::bench {
namespace {

constexpr std::uint32_t obstacles_a_second = 20;
constexpr std::size_t obstacles_standing = 60;
/// The ticks in which the first paths are found are left out of the slowest.
constexpr std::uint32_t starting_ticks = 15;
/// Each tick counts with its least time in this many runs, since the system interrupts some.
constexpr int tries = 3;

/// Barrels and turned crates, from 1 to 3 m across.
Volume nth_obstacle(const NavMesh& mesh, std::uint32_t number) {
  const Vec3 base = mesh.random_point(number)->position;
  const float half = 0.5F + 0.25F * static_cast<float>(number % 5);
  if (number % 2 == 0) return {.base = base, .radius = half};
  return {.base = base, .half_x = half, .half_z = 0.75F, .yaw = static_cast<float>(number % 7)};
}

struct Times {
  double mean_tick() const {
    return std::accumulate(ticks.begin(), ticks.end(), 0.0) / static_cast<double>(ticks.size());
  }
  void keep_least(const Times& other) {
    std::ranges::transform(ticks, other.ticks, ticks.begin(),
                           [](double a, double b) { return std::min(a, b); });
    change = std::min(change, other.change);
  }

  std::vector<double> ticks;  ///< With their changes.
  double change = 0;          ///< The mean.
};

template <class Add, class Remove, class Step>
Times play_changes(const Trial& trial, const NavMesh& mesh, Add add, Remove remove, Step step) {
  std::deque<decltype(add(Volume{}))> standing;
  std::uint32_t added = 0;
  while (added < obstacles_standing) standing.push_back(add(nth_obstacle(mesh, added++)));
  Times times;
  double changes = 0;
  for (std::uint32_t tick = 0; tick < trial.ticks(); ++tick) {
    double spent = 0;
    while (added - obstacles_standing <=
           tick * obstacles_a_second / static_cast<std::uint32_t>(tick_rate)) {
      const Volume volume = nth_obstacle(mesh, added++);
      spent += milliseconds_of([&] {
        remove(standing.front());
        standing.push_back(add(volume));
      });
      standing.pop_front();
      changes += 2;
    }
    times.change += spent;
    times.ticks.push_back(spent + milliseconds_of(step));
  }
  times.change /= changes;
  return times;
}

Times build_with_throng(const Trial& trial, const io::Scene& scene) {
  Crowd crowd = start_walking(scene);
  return play_changes(
      trial, scene.mesh, [&](const Volume& volume) { return *crowd.add_obstacle(volume); },
      [&](ObstacleId obstacle) { crowd.remove_obstacle(obstacle); },
      [&] { crowd.step(static_cast<float>(1 / tick_rate)); });
}

Result<Times> build_with_detour(const Trial& trial, const io::Scene& scene) {
  TileCache cache;
  if (const Status status = cache.build(scene.mesh); !status) return status.error();
  Result<stock::Player> player = stock::Player::create(scene, cache.mesh(), stock::demo_quality);
  if (!player) return player.error();
  return play_changes(
      trial, scene.mesh, [&](const Volume& volume) { return cache.add(volume); },
      [&](dtObstacleRef obstacle) { cache.remove(obstacle); }, [&] { player->step(); });
}

}  // namespace

Status building(Trial& trial) {
  const Result<Workload> town = make_town(trial.scaled(1000));
  if (!town) return town.error();
  const io::Scene& scene = town->scenes.front();
  Times ours = build_with_throng(trial, scene);
  for (int run = 1; run < tries; ++run) ours.keep_least(build_with_throng(trial, scene));
  const auto settled = std::span(ours.ticks).subspan(std::min(starting_ticks, trial.ticks() - 1));
  trial.figure("microseconds a change", 1000 * ours.change);
  trial.figure("slowest tick over the mean", std::ranges::max(settled) / ours.mean_tick(),
               at_most(3));
  trial.figure("mean ms a tick", ours.mean_tick());
  if (!trial.with_peers()) return {};
  Result<Times> peer = build_with_detour(trial, scene);
  for (int run = 1; peer && run < tries; ++run) peer->keep_least(*build_with_detour(trial, scene));
  if (!peer) return peer.error();
  trial.figure("a change over the tile cache's rebuild", ours.change / peer->change,
               at_most(0.333));
  trial.figure("times as fast as the tile cache with DetourCrowd",
               peer->mean_tick() / ours.mean_tick());
  return {};
}

Status cursor(Trial& trial) {
  constexpr int walls = 18;
  constexpr int towers_in_a_wall = 23;
  constexpr std::uint32_t queries = 500;
  const std::array<Vec3, 4> corners{{{0, 0, 0}, {0, 0, 48}, {80, 0, 48}, {80, 0, 0}}};
  const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  const PolygonDef polygon{0, 4};
  const TileDef tile{{}, corners, indices, {&polygon, 1}};
  Crowd crowd(*NavMesh::create({.agent_radius = 0.4F}, {&tile, 1}));
  const auto tower = [](auto x, auto z) {
    return Volume{.base = {static_cast<float>(2 * x + 1), 0, static_cast<float>(2 * z + 1)},
                  .half_x = 1,
                  .half_z = 1};
  };
  for (int k = 0; k < walls * towers_in_a_wall; ++k) {
    const int wall = k / towers_in_a_wall;
    crowd.add_obstacle(tower(2 + 2 * wall, k % towers_in_a_wall + wall % 2));
  }
  const WayDef way{{1, 0, 25}, {79, 0, 25}};
  std::array<double, 2> cursor_ms{};  // By whether the tower would block.
  std::array<double, 2> counts{};
  double path_ms = 0;
  for (std::uint32_t query = 0; query < queries; ++query) {
    // Every other one lies in the maze's lane.
    const Volume tried = query % 2 == 0 ? tower(3 + 2 * (query % 17), query % 24)
                                        : tower(38 + query / 2 % 2, query % 10);
    bool blocks = false;
    const double spent = milliseconds_of([&] {
      blocks = crowd.would_block({&tried, 1}, {.ways = {&way, 1}})->blocks;
    });
    cursor_ms[blocks ? 1 : 0] += spent;
    ++counts[blocks ? 1 : 0];
    path_ms += milliseconds_of([&] { crowd.find_path(way.from, way.to); }) / queries;
  }
  trial.figure("microseconds for find_path", 1000 * path_ms);
  trial.figure("would_block over find_path, when it would not", cursor_ms[0] / counts[0] / path_ms,
               at_most(3));
  trial.figure("would_block over find_path, when it would", cursor_ms[1] / counts[1] / path_ms,
               at_most(3));
  return {};
}

}  // namespace throng::bench
