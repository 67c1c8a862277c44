#include "crowd/space/obstacles.hpp"

namespace throng::sim {

namespace {

/// An obstacle's base is usually on the real ground, which lies a little below the baked floor.
nav::Solid obstacle_solid(const nav::Mesh& mesh, const Volume& volume) {
  nav::Solid solid = to_solid(mesh, volume);
  solid.high = std::max(solid.high, solid.low + mesh.def().agent_climb);
  return solid;
}

}  // namespace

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
  if (id) move(store, *id, volume);
  return id;
}

void Obstacles::move(Store& store, ObstacleId id, const Volume& volume) {
  all_[id.index].volume = volume;
  all_[id.index].solid = obstacle_solid(store.mesh, volume);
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
  add_present(index_);
  index_.index();
  obstacles_changed_ = true;
}

void Obstacles::update_blockers(const Store& store) {
  if (!obstacles_changed_ && seen_immovables_ == store.revisions().immovables) return;
  obstacles_changed_ = false;
  seen_immovables_ = store.revisions().immovables;
  blockers_.clear();
  add_present(blockers_);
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

void Obstacles::add_present(nav::Blockers& to) const {
  for (std::uint32_t index = 0; index < all_.size(); ++index) {
    if (all_[index].present != 0) to.add({.solid = all_[index].solid, .obstacle = index});
  }
}

}  // namespace throng::sim
