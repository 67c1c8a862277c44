#include "crowd/space/obstacles.hpp"

namespace throng::sim {

namespace {

// Moves that lie more seconds apart than this are jumps, and give no velocity.
constexpr double longest_pause = 0.5;
// An obstacle that is faster than this many of the mesh's agent heights a second runs.
constexpr float running_speed = 0.25F;
// One that creeps is cut out again once any part of it is this many agent heights from its cut.
constexpr float creep_between_cuts = 0.05F;

/// No point of an obstacle moves further than this between the two.
float drift(const Volume& a, const Volume& b) {
  return length(a.base - b.base) + std::fabs(a.height - b.height) + std::fabs(a.radius - b.radius) +
         std::fabs(a.half_x - b.half_x) + std::fabs(a.half_z - b.half_z) +
         std::fabs(a.yaw - b.yaw) * length(Vec2{a.half_x, a.half_z});
}

}  // namespace

void Travel::note_move(Vec2 by, double time) {
  if (time != moved_at) {
    moved_before_at = std::exchange(moved_at, time);
    shift = {};
  }
  shift = limit_length(shift + by, max_coordinate);
}

bool Travel::goes_on(double time) const {
  const double pause = moved_at - moved_before_at;
  return pause > 0 && pause <= longest_pause && time - moved_at <= 2 * pause;
}

Vec2 Travel::velocity() const {
  const double pause = std::max(moved_at - moved_before_at, 1e-6);
  return limit_length(shift * static_cast<float>(1 / pause), max_coordinate);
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

nav::Solid obstacle_solid(const nav::Mesh& mesh, const Volume& volume) {
  nav::Solid solid = to_solid(mesh, volume);
  solid.high = std::max(solid.high, solid.low + mesh.def().agent_climb);
  return solid;
}

bool Obstacles::is_sound() const {
  return all_.size() <= most_barriers && std::ranges::all_of(all_, [](const Obstacle& one) {
           return is_barrier(one) && check_volume(one.volume) && check_volume(one.cut) &&
                  one.pace <= Obstacle::runs && are_within(2 * max_coordinate, one.travel.shift) &&
                  are_finite(one.travel.moved_at, one.travel.moved_before_at);
         });
}

Result<ObstacleId> Obstacles::add(Store& store, FloorChanges& changes, const Volume& volume) {
  Result<ObstacleId> id = free_.take<ObstacleId>(all_, "obstacles");
  if (!id) return id;
  stopped_.reserve(all_.capacity());
  store.hold_origin();
  Obstacle& obstacle = all_[id->index];
  obstacle.volume = obstacle.cut = volume;
  obstacle.travel = {store.clock.time, store.clock.time};
  changes.add({store.cut_mesh.add_obstacle(id->index, obstacle_solid(store.mesh, volume)), 0});
  return id;
}

void Obstacles::move(Store& store, FloorChanges& changes, ObstacleId id, const Volume& volume) {
  Obstacle& obstacle = all_[id.index];
  const Volume before = std::exchange(obstacle.volume, volume);
  if (drift(before, volume) == 0) return;
  Travel& travel = obstacle.travel;
  travel.note_move(flat(volume.base - before.base), store.clock.time);
  const bool is_fast = length(travel.velocity()) > running_speed * store.mesh.def().agent_height;
  const Obstacle::Pace moves = is_fast ? Obstacle::runs : Obstacle::creeps;
  set_pace(store, changes, id.index, travel.goes_on(store.clock.time) ? moves : Obstacle::stands);
}

void Obstacles::remove(Store& store, FloorChanges& changes, ObstacleId id) {
  set_pace(store, changes, id.index, Obstacle::runs);
  moving_.erase(id.index);
  free_.give_back(all_, id.index);
}

void Obstacles::update(Store& store, FloorChanges& changes) {
  moving_.tree().each_in(nav::Box::everywhere(), [&](std::uint32_t index) {
    if (!all_[index].travel.goes_on(store.clock.time)) stopped_.push_back(index);
  });
  for (const std::uint32_t index : stopped_) set_pace(store, changes, index, Obstacle::stands);
  stopped_.clear();
}

void Obstacles::set_pace(Store& store, FloorChanges& changes, std::uint32_t index,
                         Obstacle::Pace pace) {
  Obstacle& obstacle = all_[index];
  const Obstacle::Pace before = std::exchange(obstacle.pace, pace);
  const nav::Solid solid = obstacle_solid(store.mesh, obstacle.volume);
  if (before != Obstacle::stands) moving_.erase(index);
  if (pace != Obstacle::stands) moving_.put(index, {.solid = solid, .obstacle = index});
  const bool was_cut = before != Obstacle::runs;
  const bool is_cut = pace != Obstacle::runs;
  const float allowed =
      pace == Obstacle::creeps ? creep_between_cuts * store.mesh.def().agent_height : 0;
  if (was_cut && is_cut && drift(obstacle.cut, obstacle.volume) <= allowed) return;
  if (was_cut) changes.add({store.cut_mesh.remove_obstacle(index), 1});
  obstacle.cut = obstacle.volume;
  if (is_cut) changes.add({store.cut_mesh.add_obstacle(index, solid), 0});
}

void Obstacles::index_all(const nav::Mesh& mesh) {
  free_.find_in(all_);
  stopped_.reserve(all_.capacity());
  for (std::uint32_t index = 0; index < all_.size(); ++index) {
    if (all_[index].present == 0 || all_[index].pace == Obstacle::stands) continue;
    moving_.put(index, {.solid = obstacle_solid(mesh, all_[index].volume), .obstacle = index});
  }
}

Array<nav::Blocker> Obstacles::cuts(const Store& store) const {
  Array<nav::Blocker> list(store.memory);
  for (std::uint32_t index = 0; index < all_.size(); ++index) {
    if (all_[index].present == 0 || all_[index].pace == Obstacle::runs) continue;
    list.push_back({.solid = obstacle_solid(store.mesh, all_[index].cut), .obstacle = index});
  }
  return list;
}

}  // namespace throng::sim
