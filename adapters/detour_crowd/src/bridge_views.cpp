// What few games read, and so is worked out only when one does.
#include <DetourCommon.h>

#include <algorithm>
#include <limits>

#include "bridge.hpp"

namespace throng::detour {
namespace {

// Detour's corridors hold this many, and a game that edits one counts on the room.
constexpr int least_corridor_capacity = 256;
// A sample is drawn this share of the agent's wanted speed wide, which is about their spacing.
constexpr float sample_size_share = 0.1F;

}  // namespace

void Bridge::fill_corridor(int index) {
  const std::lock_guard filling(views_lock_);
  if (index < used() && std::exchange(record(index).has_corridor, true)) return;
  const SharedMesh::Reading reading = mesh_->read();
  dtPathCorridor& corridor = agent(index).corridor;
  const Result<SteeringInfo> steering = crowd_.steering(id_of(index));
  const int size = steering ? static_cast<int>(steering->corridor_size) : 0;
  if (corridor.m_capacity <= size) corridor.allocate(std::max(2 * size, least_corridor_capacity));
  if (!steering) return;
  // With no path it holds the polygon that it stands on.
  PolygonRef under = steering->end.polygon;
  if (under == 0 && agent(index).state == DT_CROWDAGENT_STATE_WALKING) {
    // A request or a sibling has brought in a change of the mesh since the last update.
    under = locate(record(index).position, record(index).params).polygon;
  }
  corridor_.assign(static_cast<std::size_t>(std::max(size, 1)), under);
  crowd_.steering(id_of(index), {.polygons = corridor_});
  corridor.m_count = std::min(static_cast<int>(corridor_.size()), corridor.m_capacity);
  std::transform(corridor_.begin(), corridor_.begin() + corridor.m_count, corridor.m_polygons,
                 [](PolygonRef polygon) { return static_cast<dtPolyRef>(polygon); });
  write(steering->end.position, corridor.m_target);
}

void Bridge::fill_boundary(int index) {
  const std::lock_guard filling(views_lock_);
  if (index >= used() || std::exchange(record(index).has_boundary, true)) return;
  const SharedMesh::Reading reading = mesh_->read();
  const Record& kept = record(index);
  dtLocalBoundary& boundary = agent(index).boundary;
  boundary.clear();
  const Result<AgentInfo> info = crowd_.agent(kept.id);
  if (!info || agent(index).state != DT_CROWDAGENT_STATE_WALKING) return;
  write(info->position, boundary.m_centre);
  boundary.m_polygons[boundary.m_polygonCount++] = static_cast<dtPolyRef>(info->polygon);
  std::array<Wall, dtLocalBoundary::MostWalls> walls;
  const float range = std::min(kept.params.collisionQueryRange, max_coordinate);
  if (range == 0) return;
  const SteeringInfo steering = *crowd_.steering(kept.id, {.walls = walls, .range = range});
  for (const Wall& wall : std::span(walls).first(steering.wall_count)) {
    // Detour's walls run the other way around the floor.
    float* ends = boundary.m_walls[boundary.m_wallCount++];
    write(wall.end, ends);
    write(wall.start, ends + 3);
  }
}

void Bridge::fill_grid() {
  const std::lock_guard filling(views_lock_);
  if (std::exchange(has_grid_, true)) return;
  grid_.clear();
  int place = 0;
  for (const dtCrowdAgent& each : agents()) {
    if (place > std::numeric_limits<unsigned short>::max()) return;
    if (!each.active) continue;
    const float radius = each.params.radius;
    grid_.addItem(static_cast<unsigned short>(place++), each.npos[0] - radius,
                  each.npos[2] - radius, each.npos[0] + radius, each.npos[2] + radius);
  }
}

/// One that walks with nobody in its way weighs a single velocity, at no cost.
std::vector<VelocitySample> Bridge::samples_of(int index) const {
  Result<AgentInspection> seen = crowd_.inspect(id_of(index));
  if (!seen || seen->wanted_velocity == Vec3{} || !crowd_.def(id_of(index))->avoid_others)
    return {};
  if (seen->samples.empty()) return {{.velocity = seen->chosen_velocity}};
  return std::move(seen->samples);
}

int Bridge::count_samples() const {
  const SharedMesh::Reading reading = mesh_->read();
  std::size_t count = 0;
  for (int index = 0; index < used(); ++index) {
    if (to_vec(agent(index).dvel) != Vec3{}) count += samples_of(index).size();
  }
  return static_cast<int>(std::min<std::size_t>(count, std::numeric_limits<int>::max()));
}

void Bridge::fill_debug(dtCrowdAgentDebugInfo& debug) const {
  if (debug.idx < 0 || !id_of(debug.idx)) return;
  write({}, debug.optStart);
  write({}, debug.optEnd);
  const dtCrowdAgent& watched = agent(debug.idx);
  if ((watched.params.updateFlags & DT_CROWD_OPTIMIZE_VIS) != 0 && watched.ncorners > 0) {
    dtVcopy(debug.optStart, watched.npos);
    dtVcopy(debug.optEnd, &watched.cornerVerts[watched.ncorners > 1 ? 3 : 0]);
  }
  // Without this flag Detour does not read `vod`, so it may never have been set.
  if ((watched.params.updateFlags & DT_CROWD_OBSTACLE_AVOIDANCE) == 0 || debug.vod == nullptr)
    return;
  debug.vod->reset();
  const float size = sample_size_share * dtVlen(watched.dvel);
  for (const VelocitySample& sample : samples_of(debug.idx)) {
    std::array<float, 3> velocity{};
    write(sample.velocity, velocity.data());
    debug.vod->addSample(velocity.data(), size, sample.cost, sample.wanted_cost,
                         sample.current_cost, sample.side_cost, sample.impact_cost);
  }
}

}  // namespace throng::detour
