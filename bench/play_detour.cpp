// Plays a workload on stock DetourCrowd.
#include <DetourCrowd.h>

#include <algorithm>

#include "engine.hpp"
#include "host_loop.hpp"
#include "stock_detour.hpp"
#include "throng/thread_pool.hpp"

namespace throng::bench {
namespace {

struct Quality {
  unsigned char directions = 0;
  unsigned char rings = 0;
  unsigned char depth = 0;
  float neighbour_radii = 0;
};

// The demo's values, which every quality shares.
constexpr float velocity_bias = 0.5F;
constexpr float shortcut_radii = 30;
constexpr unsigned char behaviour = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                                    DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
constexpr unsigned char no_behaviour = 0;

/// DetourCrowd has no chase, so the host renews each chaser's goal, in turns.
constexpr std::uint32_t ticks_between_chase_goals = 10;

using CrowdPointer = std::unique_ptr<dtCrowd, void (*)(dtCrowd*)>;

Error refusal(const char* what) {
  return {ErrorCode::invalid_argument, std::string("DetourCrowd cannot ") + what};
}

std::array<float, 3> floats(Vec3 point) { return {point.x, point.y, point.z}; }

Status populate(dtCrowd& crowd, dtNavMesh& mesh, const io::Scene& scene, const Quality& quality) {
  float largest_radius = 0;
  for (const io::SceneAgent& agent : scene.agents) {
    largest_radius = std::max(largest_radius, agent.def.radius);
  }
  if (!crowd.init(static_cast<int>(scene.agents.size()), largest_radius, &mesh)) {
    return refusal("start");
  }
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.velBias = velocity_bias;
  avoidance.adaptiveDivs = quality.directions;
  avoidance.adaptiveRings = quality.rings;
  avoidance.adaptiveDepth = quality.depth;
  crowd.setObstacleAvoidanceParams(0, &avoidance);

  for (const io::SceneAgent& agent : scene.agents) {
    const AgentDef& def = agent.def;
    const dtCrowdAgentParams params{.radius = def.radius,
                                    .height = def.height,
                                    .maxAcceleration = def.acceleration,
                                    .maxSpeed = def.max_speed,
                                    .collisionQueryRange = def.radius * quality.neighbour_radii,
                                    .pathOptimizationRange = def.radius * shortcut_radii,
                                    .updateFlags = def.host_moved ? no_behaviour : behaviour};
    const int index = crowd.addAgent(floats(agent.position).data(), &params);
    if (index < 0 || crowd.getAgent(index)->state == DT_CROWDAGENT_STATE_INVALID) {
      return refusal("place an agent");
    }
  }
  return {};
}

Status give_orders(dtCrowd& crowd, const io::Scene& scene) {
  for (std::size_t i = 0; i < scene.agents.size(); ++i) {
    for (const io::SceneOrder& order : scene.agents[i].orders) {
      if (std::holds_alternative<io::ChaseOrder>(order)) continue;
      const auto* trip = std::get_if<io::GoalOrder>(&order);
      if (trip == nullptr || trip->options.queue)
        return refusal("take any order but one goal or chase");
      dtPolyRef polygon = 0;
      std::array<float, 3> goal{};
      crowd.getNavMeshQuery()->findNearestPoly(floats(trip->goal).data(), crowd.getQueryExtents(),
                                               crowd.getFilter(0), &polygon, goal.data());
      if (!crowd.requestMoveTarget(static_cast<int>(i), polygon, goal.data())) {
        return refusal("place a goal");
      }
    }
  }
  return {};
}

/// Puts each player back on its lap, with the velocity that takes it to the lap's next point.
void move_players(dtCrowd& crowd, const std::vector<Lap>& laps, std::uint32_t tick) {
  constexpr auto rate = static_cast<float>(tick_rate);
  for (std::size_t i = 0; i < laps.size(); ++i) {
    const Vec3 from = laps[i].position(tick);
    const Vec3 to = laps[i].position(tick + 1);
    dtCrowdAgent& player = *crowd.getEditableAgent(static_cast<int>(i));
    player.npos[0] = from.x;
    player.npos[2] = from.z;
    player.vel[0] = (to.x - from.x) * rate;
    player.vel[2] = (to.z - from.z) * rate;
    crowd.requestMoveVelocity(static_cast<int>(i), player.vel);
  }
}

void renew_chases(dtCrowd& crowd, const io::Scene& scene, std::uint32_t tick) {
  for (std::size_t i = tick % ticks_between_chase_goals; i < scene.agents.size();
       i += ticks_between_chase_goals) {
    for (const io::SceneOrder& order : scene.agents[i].orders) {
      const auto* chase = std::get_if<io::ChaseOrder>(&order);
      if (chase == nullptr) continue;
      const dtPathCorridor& quarry = crowd.getAgent(static_cast<int>(chase->quarry))->corridor;
      crowd.requestMoveTarget(static_cast<int>(i), quarry.getFirstPoly(), quarry.getPos());
    }
  }
}

Status step(dtCrowd& crowd, const io::Scene& scene, const std::vector<Lap>& laps,
            std::uint32_t tick) {
  if (tick == 0) {
    if (Status status = give_orders(crowd, scene); !status) return status;
  }
  if (!laps.empty()) {
    move_players(crowd, laps, tick);
    renew_chases(crowd, scene, tick);
  }
  crowd.update(static_cast<float>(1 / tick_rate), nullptr);
  return {};
}

Result<Outcome> play(const Workload& workload, const Setup& setup, const Quality& quality) {
  const std::unique_ptr<dtNavMesh> mesh = load_in_detour(workload.navmesh);
  if (!mesh) return refusal("load the navmesh");
  std::vector<CrowdPointer> crowds;
  for (const io::Scene& scene : workload.scenes) {
    dtCrowd& crowd = *crowds.emplace_back(dtAllocCrowd(), dtFreeCrowd);
    if (Status status = populate(crowd, *mesh, scene, quality); !status) return status.error();
  }

  ThreadPool pool(setup.threads);
  Outcome outcome;
  for (std::uint32_t tick = 0; tick < setup.ticks; ++tick) {
    const Result<double> spent = time_tick(pool.tasks(), crowds.size(), [&](std::uint32_t i) {
      return step(*crowds[i], workload.scenes[i], workload.laps, tick);
    });
    if (!spent) return spent.error();
    outcome.tick_ms.push_back(*spent);
  }
  for (const CrowdPointer& crowd : crowds) {
    for (int i = 0; i < crowd->getAgentCount(); ++i) {
      const float* at = crowd->getAgent(i)->npos;
      outcome.positions.push_back({at[0], at[1], at[2]});
    }
  }
  return outcome;
}

}  // namespace

Result<Outcome> play_detour_demo(const Workload& workload, const Setup& setup) {
  return play(workload, setup, {.directions = 7, .rings = 3, .depth = 3, .neighbour_radii = 12});
}

Result<Outcome> play_detour_cheapest(const Workload& workload, const Setup& setup) {
  return play(workload, setup, {.directions = 5, .rings = 2, .depth = 1, .neighbour_radii = 4});
}

}  // namespace throng::bench
