// Plays a scene on stock DetourCrowd.
#include <DetourCrowd.h>

#include <algorithm>
#include <chrono>

#include "engine.hpp"
#include "stock_detour.hpp"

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
                                    .updateFlags = behaviour};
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
      const auto* trip = std::get_if<io::GoalOrder>(&order);
      if (trip == nullptr || trip->options.queue) return refusal("take any order but one goal");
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

Result<Outcome> play(const Workload& workload, const Quality& quality) {
  const io::Scene& scene = workload.scene;
  const std::unique_ptr<dtNavMesh> mesh = load_in_detour(workload.navmesh);
  if (!mesh) return refusal("load the navmesh");
  const std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd(dtAllocCrowd(), dtFreeCrowd);
  if (Status status = populate(*crowd, *mesh, scene, quality); !status) return status.error();

  using Clock = std::chrono::steady_clock;
  Outcome outcome;
  for (std::uint32_t tick = 0; tick < scene.tick_count; ++tick) {
    const Clock::time_point start = Clock::now();
    if (tick == 0) {
      if (Status status = give_orders(*crowd, scene); !status) return status.error();
    }
    crowd->update(static_cast<float>(1 / scene.tick_rate), nullptr);
    const std::chrono::duration<double, std::milli> spent = Clock::now() - start;
    outcome.tick_ms.push_back(spent.count());
  }
  for (int i = 0; i < crowd->getAgentCount(); ++i) {
    const float* at = crowd->getAgent(i)->npos;
    outcome.positions.push_back({at[0], at[1], at[2]});
  }
  return outcome;
}

}  // namespace

Result<Outcome> play_detour_demo(const Workload& workload) {
  return play(workload, {.directions = 7, .rings = 3, .depth = 3, .neighbour_radii = 12});
}

Result<Outcome> play_detour_cheapest(const Workload& workload) {
  return play(workload, {.directions = 5, .rings = 2, .depth = 1, .neighbour_radii = 4});
}

}  // namespace throng::bench
