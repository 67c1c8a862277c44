#include "workload.hpp"

#include <algorithm>
#include <cmath>

#include "throng/navmesh_file.hpp"
#include "throng/thread_pool.hpp"
#include "town.hpp"

namespace throng::bench {
namespace {

// In metres and seconds.
constexpr float radius = 0.4F;
constexpr double floor_for_an_agent = 5;
constexpr float nearest_goal = 70;
constexpr float farthest_goal = 100;

/// A workload with no agents yet.
Result<Workload> bake(const Town& town, std::uint32_t crowd_count = 1) {
  ThreadPool pool;
  Result<std::vector<std::byte>> bytes = io::bake(
      town.level(), {.agent_radius = radius, .cell_size = radius, .tile_size = 96}, pool.tasks());
  const Result<NavMesh> mesh = bytes ? read_navmesh(*bytes) : bytes.error();
  if (!mesh) return mesh.error();
  io::Scene scene(*mesh);
  scene.tick_rate = tick_rate;
  return Workload{std::move(*bytes), std::vector<io::Scene>(crowd_count, scene)};
}

Result<Workload> make_trips(const TownPlan& plan, std::uint32_t count, float nearest,
                            float farthest) {
  Town town(plan);
  Result<Workload> workload = bake(town);
  for (std::uint32_t i = 0; workload && i < count; ++i) {
    const Vec3 start = town.take_start();
    const io::GoalOrder trip{town.goal_for(start, nearest, farthest)};
    workload->scenes.front().agents.push_back({start, {.radius = radius}, {trip}});
  }
  return workload;
}

}  // namespace

Vec3 Lap::position(std::uint32_t tick) const {
  const auto walked = static_cast<float>(std::fmod(tick / tick_rate * speed, 4.0 * side));
  const auto along = [&](float leg) { return std::clamp(walked - leg * side, 0.0F, side); };
  return {corner.x + along(0) - along(2), corner.y, corner.z + along(1) - along(3)};
}

Result<Workload> make_town(std::uint32_t agent_count) {
  return make_trips(plan_with_floor(agent_count * floor_for_an_agent), agent_count, nearest_goal,
                    farthest_goal);
}

Result<Workload> make_resting_town(std::uint32_t agent_count) {
  Result<Workload> workload = make_town(agent_count);
  if (!workload) return workload;
  for (io::SceneAgent& agent : workload->scenes.front().agents) {
    agent.orders = {io::GoalOrder{agent.position}};
  }
  return workload;
}

Result<Workload> make_watching_town(std::uint32_t agent_count) {
  Result<Workload> workload = make_resting_town(agent_count);
  if (!workload) return workload;
  io::Scene& scene = workload->scenes.front();
  scene.watches.push_back({{.range = 15, .mask = 2}});
  for (io::SceneAgent& agent : scene.agents) agent.watch = 0;
  return workload;
}

Result<Workload> make_horde(std::uint32_t player_count) {
  constexpr std::uint32_t monsters_for_a_player = 100;
  constexpr float player_speed = 2;  // Slower than a monster, so that the packs form and stay.
  constexpr float spawn_range = 25;

  // Players circle every second block of every second row, so that no two share a street.
  const int across = static_cast<int>(std::ceil(std::sqrt(player_count)));
  const TownPlan plan{.columns = 2 * across + 1, .rows = 2 * across + 1};
  Town town(plan);
  Result<Workload> workload = bake(town);
  if (!workload) return workload;
  std::vector<io::SceneAgent>& agents = workload->scenes.front().agents;
  const auto street = [&](int index) {
    return static_cast<float>((2 * index + 1) * plan.block_size);
  };
  for (int i = 0; i < static_cast<int>(player_count); ++i) {
    const Vec3 corner{street(i % across), 0, street(i / across)};
    workload->laps.push_back({corner, static_cast<float>(plan.block_size), player_speed});
    agents.push_back({corner, {.radius = radius, .host_moved = true}});
  }
  for (std::uint32_t i = 0; i < player_count * monsters_for_a_player; ++i) {
    const std::uint32_t target = i % player_count;
    const Vec3 start = town.take_start_near(agents[target].position, spawn_range);
    agents.push_back({start, {.radius = radius}, {io::ChaseOrder{target}}});
  }
  return workload;
}

Result<Workload> make_city(std::uint32_t agent_count) {
  constexpr TownPlan plan{.columns = 125,
                          .rows = 125,
                          .block_size = 8,
                          .smallest_house = 2,
                          .largest_house = 4,
                          .narrowest_verge = 1};
  // Farther than an agent walks in a minute, so that none comes to rest.
  constexpr float nearest = 300;
  constexpr float farthest = 600;
  return make_trips(plan, agent_count, nearest, farthest);
}

Result<Workload> make_armies(std::uint32_t block_count, bool in_formation) {
  constexpr int files = 20;
  constexpr int ranks = 5;
  constexpr float spacing = 3 * radius;
  constexpr float march = 80;
  const int across = static_cast<int>(std::ceil(std::sqrt(block_count)));
  const TownPlan plan{.columns = across + 3,
                      .rows = across + 1,
                      .block_size = 40,
                      .smallest_house = 3,
                      .largest_house = 6,
                      .narrowest_verge = 6};
  Result<Workload> workload = bake(Town(plan));
  for (std::uint32_t block = 0; workload && block < block_count; ++block) {
    const int column = static_cast<int>(block) % across;
    const int row = static_cast<int>(block) / across;
    const Vec3 centre{static_cast<float>((column + 1) * plan.block_size), 0,
                      (static_cast<float>(row) + 0.5F) * static_cast<float>(plan.block_size)};
    for (int k = 0; k < files * ranks; ++k) {
      const int rank = k / files;
      const Vec3 start{centre.x + spacing * (static_cast<float>(rank) - (ranks - 1) / 2.0F), 0,
                       centre.z + spacing * (static_cast<float>(k % files) - (files - 1) / 2.0F)};
      io::SceneOrder order = io::GoalOrder{{start.x + march, 0, start.z}};
      if (in_formation)
        order = io::GroupOrder{{centre.x + march, 0, centre.z},
                               {.shape = FormationShape::line, .files = files}};
      workload->scenes.front().agents.push_back({.position = start,
                                                 .def = {.radius = radius},
                                                 .orders = {order},
                                                 .group = block,
                                                 .face = Vec3{1, 0, 0}});
    }
  }
  return workload;
}

Result<Workload> make_riders(std::uint32_t block_count) {
  Result<Workload> workload = make_armies(block_count, false);
  if (!workload) return workload;
  for (io::SceneAgent& agent : workload->scenes.front().agents) agent.def.turn_radius = 2;
  return workload;
}

Result<Workload> make_instances(std::uint32_t crowd_count) {
  constexpr std::uint32_t crowd_size = 30;
  constexpr float pack_range = 14;  // Holds enough spots even in a corner of the town.
  Town town({.columns = 8, .rows = 2});
  Result<Workload> workload = bake(town, crowd_count);
  if (!workload) return workload;
  for (io::Scene& scene : workload->scenes) {
    town.free_starts();
    const Vec3 centre = town.any_spot();
    for (std::uint32_t i = 0; i < crowd_size; ++i) {
      const Vec3 start = town.take_start_near(centre, pack_range);
      const io::GoalOrder trip{town.goal_for(start, nearest_goal, farthest_goal)};
      scene.agents.push_back({start, {.radius = radius}, {trip}});
    }
  }
  return workload;
}

Crowd start_walking(const io::Scene& town) {
  Crowd crowd(town.mesh);
  for (const io::SceneAgent& agent : town.agents) {
    crowd.move_to(*crowd.add(agent.position, agent.def),
                  std::get<io::GoalOrder>(agent.orders.front()).goal);
  }
  return crowd;
}

}  // namespace throng::bench
