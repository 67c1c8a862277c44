#include "stock/crowd.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#ifdef __ELF__
// Detour has this only if it was built with its assertions, as Debian's is.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
[[gnu::weak]] void dtAssertFailSetCustom(void (*handler)(const char*, const char*, int));
#endif

namespace throng::stock {
namespace {

// The demo's values, which every quality shares.
constexpr float velocity_bias = 0.5F;
constexpr float shortcut_radii = 30;

/// The grid has 16-bit links, and an entry for each cell that an agent's square touches. With more
/// entries it loses agents, and its lists can become endless.
constexpr std::size_t max_grid_entries = 0xffff;
constexpr std::size_t most_entries_of_an_agent = 4;
constexpr float grid_cell_radii = 3;  ///< Of the largest agent.

thread_local const char* last_failed_assertion = nullptr;

void outlive_assertions() {
#ifdef __ELF__
  if (dtAssertFailSetCustom == nullptr) return;
  dtAssertFailSetCustom([](const char* expression, const char* /*file*/, int /*line*/) {
    last_failed_assertion = expression;
  });
#endif
}

Error too_many(std::size_t agents) {
  return {ErrorCode::limit,
          fmt::format("stock DetourCrowd cannot hold these {} agents. Its grid always has room "
                      "for 16,383, and usually for about 23,000",
                      agents)};
}

/// How many cells of the grid an agent's square touches.
double grid_entries(Vec3 at, float radius, float cell_size) {
  const float scale = 1 / cell_size;
  const auto cells = [&](float middle) {
    return std::floor((middle + radius) * scale) - std::floor((middle - radius) * scale) + 1;
  };
  return cells(at.x) * cells(at.z);
}

std::array<float, 3> floats(Vec3 point) { return {point.x, point.y, point.z}; }
Vec3 point_at(const float* values) { return {values[0], values[1], values[2]}; }

unsigned char behaviour_of(const AgentDef& def) {
  if (def.host_moved) return 0;
  return static_cast<unsigned char>((def.anticipate_turns ? DT_CROWD_ANTICIPATE_TURNS : 0) |
                                    (def.avoid_others ? DT_CROWD_OBSTACLE_AVOIDANCE : 0) |
                                    (def.separate ? DT_CROWD_SEPARATION : 0) |
                                    (def.take_shortcuts ? DT_CROWD_OPTIMIZE_VIS : 0) |
                                    (def.improve_topology ? DT_CROWD_OPTIMIZE_TOPO : 0));
}

void copy_filter(const Filter& filter, dtQueryFilter& copy) {
  copy.setIncludeFlags(static_cast<unsigned short>(filter.include));
  copy.setExcludeFlags(static_cast<unsigned short>(filter.exclude));
  for (std::uint32_t area = 0; area < area_count; ++area) {
    copy.setAreaCost(static_cast<int>(area), filter.area_costs[area]);
  }
}

/// As far as Throng looks for floor. Detour's own reach is two radii.
Vec3 placement_reach(const io::Scene& scene) {
  if (scene.crowd.placement_reach != Vec3{}) return scene.crowd.placement_reach;
  const float height = scene.mesh.info().def.agent_height;
  return {height, 2 * height, height};
}

}  // namespace

float level_distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

Crowd::Crowd(dtNavMesh& mesh, Vec3 reach)
    : crowd_(dtAllocCrowd(), dtFreeCrowd), mesh_(&mesh), reach_(reach) {}

Result<Crowd> Crowd::create(const io::Scene& scene, dtNavMesh& mesh, const Quality& quality) {
  outlive_assertions();
  Crowd crowd(mesh, placement_reach(scene));
  Status status = crowd.start(scene, quality);
  for (std::size_t i = 0; status && i < scene.agents.size(); ++i) {
    status = crowd.add(scene.agents[i], quality);
  }
  if (!status) return status.error();
  return crowd;
}

Status Crowd::start(const io::Scene& scene, const Quality& quality) {
  // Detour takes neither 0 agents nor a radius of 0.
  const int capacity = std::max(static_cast<int>(scene.agents.size()), 1);
  float largest_radius = scene.agents.empty() ? 1 : 0;
  for (const io::SceneAgent& agent : scene.agents) {
    largest_radius = std::max(largest_radius, agent.def.radius);
  }
  double entries = 0;
  for (const io::SceneAgent& agent : scene.agents) {
    entries += grid_entries(agent.position, agent.def.radius, grid_cell_radii * largest_radius);
  }
  if (entries > max_grid_entries) return too_many(scene.agents.size());
  if (!crowd_ || !crowd_->init(capacity, largest_radius, mesh_)) {
    return Error{ErrorCode::limit, "stock DetourCrowd cannot start"};
  }
  dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
  avoidance.velBias = velocity_bias;
  avoidance.adaptiveDivs = quality.directions;
  avoidance.adaptiveRings = quality.rings;
  avoidance.adaptiveDepth = quality.depth;
  crowd_->setObstacleAvoidanceParams(0, &avoidance);
  if (scene.filters.size() > DT_CROWD_MAX_QUERY_FILTER_TYPE) {
    return Error{ErrorCode::limit,
                 fmt::format("stock DetourCrowd has room for {} filters, and the scene has {}",
                             DT_CROWD_MAX_QUERY_FILTER_TYPE, scene.filters.size())};
  }
  for (std::size_t i = 0; i < scene.filters.size(); ++i) {
    copy_filter(scene.filters[i].def, *crowd_->getEditableFilter(static_cast<int>(i)));
  }
  return {};
}

Status Crowd::add(const io::SceneAgent& agent, const Quality& quality) {
  const AgentDef& def = agent.def;
  const dtCrowdAgentParams params{.radius = def.radius,
                                  .height = def.height,
                                  .maxAcceleration = def.acceleration,
                                  .maxSpeed = def.max_speed,
                                  .collisionQueryRange = def.radius * quality.neighbour_radii,
                                  .pathOptimizationRange = def.radius * shortcut_radii,
                                  .separationWeight = def.separation_weight,
                                  .updateFlags = behaviour_of(def),
                                  .queryFilterType = static_cast<unsigned char>(def.filter.index)};
  const Place place = find_floor(agent.position, params.queryFilterType);
  if (place.polygon != 0 && crowd_->addAgent(place.position.data(), &params) >= 0) return {};
  return Error{ErrorCode::off_mesh,
               fmt::format("stock Detour finds no floor for the agent at ({}, {}, {})",
                           agent.position.x, agent.position.y, agent.position.z)};
}

/// Counts the entries that the next update will make.
Status Crowd::check_grid() const {
  const auto count = static_cast<std::uint32_t>(crowd_->getAgentCount());
  if (count * most_entries_of_an_agent <= max_grid_entries) return {};
  const float cell_size = crowd_->getGrid()->getCellSize();
  double entries = 0;
  for (std::uint32_t agent = 0; agent < count; ++agent) {
    if (contains(agent))
      entries += grid_entries(position(agent), get(agent).params.radius, cell_size);
  }
  return entries <= max_grid_entries ? Status{} : too_many(count);
}

Status Crowd::update(float dt) {
  if (Status status = check_grid(); !status) return status;
  last_failed_assertion = nullptr;
  crowd_->update(dt, nullptr);
  if (failed_assertion_ == nullptr) failed_assertion_ = last_failed_assertion;
  return {};
}

dtCrowdAgent& Crowd::get(std::uint32_t agent) const {
  return *crowd_->getEditableAgent(static_cast<int>(agent));
}

Crowd::Place Crowd::find_floor(Vec3 point, int filter) const {
  Place place;
  crowd_->getNavMeshQuery()->findNearestPoly(floats(point).data(), floats(reach_).data(),
                                             crowd_->getFilter(filter), &place.polygon,
                                             place.position.data());
  return place;
}

Vec3 Crowd::position(std::uint32_t agent) const { return point_at(get(agent).npos); }

Vec3 Crowd::velocity(std::uint32_t agent) const { return point_at(get(agent).vel); }

AgentState Crowd::state(std::uint32_t agent) const {
  const dtCrowdAgent& walker = get(agent);
  if (walker.state == DT_CROWDAGENT_STATE_INVALID) return AgentState::off_mesh;
  if (walker.state == DT_CROWDAGENT_STATE_OFFMESH) return AgentState::on_link;
  switch (walker.targetState) {
    case DT_CROWDAGENT_TARGET_NONE:
      return AgentState::idle;
    case DT_CROWDAGENT_TARGET_FAILED:
      return AgentState::blocked;
    case DT_CROWDAGENT_TARGET_VALID:
    case DT_CROWDAGENT_TARGET_VELOCITY:
      return walker.partial && is_at_end(agent, 2 * walker.params.radius) ? AgentState::nearest
                                                                          : AgentState::moving;
    default:
      return AgentState::planning;
  }
}

bool Crowd::has_target(std::uint32_t agent) const {
  return get(agent).targetState > DT_CROWDAGENT_TARGET_FAILED;
}

bool Crowd::is_at_end(std::uint32_t agent, float distance) const {
  const dtCrowdAgent& walker = get(agent);
  const Vec3 end = point_at(walker.corridor.getTarget());
  return walker.targetState == DT_CROWDAGENT_TARGET_VALID &&
         level_distance(position(agent), end) <= distance &&
         std::fabs(walker.npos[1] - end.y) <= walker.params.height + distance / 2;
}

void Crowd::go_to(std::uint32_t agent, Vec3 goal) {
  const Place place = find_floor(goal, get(agent).params.queryFilterType);
  crowd_->requestMoveTarget(static_cast<int>(agent), place.polygon, place.position.data());
}

void Crowd::go_to_agent(std::uint32_t agent, std::uint32_t target) {
  const dtPathCorridor& corridor = get(target).corridor;
  crowd_->requestMoveTarget(static_cast<int>(agent), corridor.getFirstPoly(), corridor.getPos());
}

void Crowd::walk(std::uint32_t agent, Vec3 velocity) {
  crowd_->requestMoveVelocity(static_cast<int>(agent), floats(velocity).data());
}

void Crowd::stop(std::uint32_t agent) { crowd_->resetMoveTarget(static_cast<int>(agent)); }

void Crowd::remove(std::uint32_t agent) { crowd_->removeAgent(static_cast<int>(agent)); }

void Crowd::teleport(std::uint32_t agent, Vec3 position) {
  dtCrowdAgent& moved = get(agent);
  const Place place = find_floor(position, moved.params.queryFilterType);
  if (place.polygon == 0) return;
  stop(agent);
  moved.corridor.reset(place.polygon, place.position.data());
  moved.boundary.reset();
  moved.state = DT_CROWDAGENT_STATE_WALKING;
  std::ranges::copy(place.position, moved.npos);
  std::ranges::fill(moved.vel, 0.0F);
}

void Crowd::shove(std::uint32_t agent, Vec3 position) {
  get(agent).npos[0] = position.x;
  get(agent).npos[2] = position.z;
}

void Crowd::carry(std::uint32_t agent, Vec3 from, Vec3 velocity) {
  dtCrowdAgent& carried = get(agent);
  // Detour slides it there over the floor, which will not do after a jump.
  if (level_distance(position(agent), from) > 2 * carried.params.radius ||
      std::fabs(carried.npos[1] - from.y) > carried.params.height) {
    teleport(agent, from);
  }
  shove(agent, from);
  std::ranges::copy(floats({velocity.x, 0, velocity.z}), carried.vel);
  crowd_->requestMoveVelocity(static_cast<int>(agent), carried.vel);
}

dtPolyRef Crowd::polygon_at(Vec3 point) const {
  const dtQueryFilter any;
  dtPolyRef polygon = 0;
  crowd_->getNavMeshQuery()->findNearestPoly(floats(point).data(), floats({0, reach_.y, 0}).data(),
                                             &any, &polygon, nullptr);
  return polygon;
}

void Crowd::close(dtPolyRef polygon) {
  Closure& closure = closures_[polygon];
  if (closure.count++ > 0) return;
  mesh_->getPolyFlags(polygon, &closure.flags);
  mesh_->setPolyFlags(polygon, 0);
}

void Crowd::open(dtPolyRef polygon) {
  Closure& closure = closures_[polygon];
  if (--closure.count == 0) mesh_->setPolyFlags(polygon, closure.flags);
}

}  // namespace throng::stock
