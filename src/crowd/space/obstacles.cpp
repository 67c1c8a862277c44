#include "crowd/space/obstacles.hpp"

namespace throng::sim {

namespace {

// Moves that lie more seconds apart than this are jumps, and give no velocity.
constexpr double longest_pause = 0.5;
// An obstacle that is slower than this many of the mesh's agent heights a second counts as
// standing.
constexpr float least_speed = 0.25F;

/// An obstacle's base is usually on the real ground, which lies a little below the baked floor.
nav::Solid obstacle_solid(const nav::Mesh& mesh, const Volume& volume) {
  nav::Solid solid = to_solid(mesh, volume);
  solid.high = std::max(solid.high, solid.low + mesh.def().agent_climb);
  return solid;
}

}  // namespace

void Travel::note_move(Vec2 by, double time) {
  if (time != moved_at) {
    moved_before_at = std::exchange(moved_at, time);
    shift = {};
  }
  shift = limit_length(shift + by, max_coordinate);
}

Vec2 Travel::velocity(double time) const {
  const double pause = moved_at - moved_before_at;
  if (!(pause > 0 && pause <= longest_pause && time - moved_at <= 2 * pause)) return {};
  return limit_length(shift * static_cast<float>(1 / std::max(pause, 1e-6)), max_coordinate);
}

Status check_volume(const Volume& volume) {
  return Check()
      .point("base", volume.base)
      .not_negative("height", volume.height)
      .not_negative("radius", volume.radius)
      .not_negative("half_x", volume.half_x)
      .not_negative("half_z", volume.half_z)
      .within("yaw", volume.yaw, -1000, 1000)
      .status();
}

nav::Solid to_solid(const nav::Mesh& mesh, const Volume& volume) {
  const Vec3 base = mesh.to_local(volume.base);
  const bool box = volume.half_x > 0 || volume.half_z > 0;
  return {
      flat(base), turn_by(-volume.yaw),  {volume.half_x, volume.half_z}, box ? 0 : volume.radius,
      base.y,     base.y + volume.height};
}

Result<ObstacleId> Obstacles::add(Store& store, const Volume& volume) {
  Result<ObstacleId> id = take_handle<ObstacleId>(all_, "obstacles");
  if (!id) return id;
  move(store, *id, volume);
  all_[id->index].travel = {store.clock.time, store.clock.time};
  return id;
}

void Obstacles::move(Store& store, ObstacleId id, const Volume& volume) {
  Obstacle& obstacle = all_[id.index];
  obstacle.travel.note_move(flat(volume.base - obstacle.volume.base), store.clock.time);
  obstacle.volume = volume;
  obstacle.solid = obstacle_solid(store.mesh, volume);
  reindex(store);
}

void Obstacles::remove(Store& store, ObstacleId id) {
  all_[id.index].present = 0;
  reindex(store);
}

void Obstacles::restore(Store& store, Array<Obstacle> obstacles) {
  all_ = std::move(obstacles);
  rebuild(store);
}

void Obstacles::rebuild(Store& store) {
  for (Obstacle& obstacle : all_) obstacle.solid = obstacle_solid(store.mesh, obstacle.volume);
  reindex(store);
}

void Obstacles::reindex(Store& store) {
  if (!all_.empty()) store.hold_origin();
  index_.clear();
  for (std::uint32_t index = 0; index < all_.size(); ++index) {
    if (all_[index].present != 0) index_.add({.solid = all_[index].solid, .obstacle = index});
  }
  index_.index();
  obstacles_changed_ = true;
}

void Obstacles::update_blockers(const Store& store) {
  if (!obstacles_changed_ && movers_.empty() && seen_immovables_ == store.revisions().immovables)
    return;
  obstacles_changed_ = false;
  seen_immovables_ = store.revisions().immovables;
  blockers_.clear();
  movers_.clear();
  for (std::uint32_t index = 0; index < all_.size(); ++index) {
    const Obstacle& obstacle = all_[index];
    if (obstacle.present == 0) continue;
    const Vec2 velocity = obstacle.travel.velocity(store.clock.time);
    if (length(velocity) > least_speed * store.mesh.def().agent_height) {
      movers_.push_back({obstacle.solid, velocity});
    } else {
      blockers_.add({.solid = obstacle.solid, .obstacle = index});
    }
  }
  for (const ColdAgent& cold : store.cold) {
    if (cold.index == none) continue;
    const HotAgent& agent = store.hot[cold.index];
    if (!agent.has(flag::set_immovable) || agent.has(flag::kinematic)) continue;
    if (!agent.on_floor() || agent.walks()) continue;
    const nav::Solid solid{.centre = agent.place.at,
                           .radius = agent.radius,
                           .low = agent.y,
                           .high = agent.y + agent.height};
    blockers_.add({solid, agent.handle, agent.layers});
  }
  blockers_.index();
}

}  // namespace throng::sim
