// The public calls for the crowd's own obstacles and doors.
#include "crowd/world.hpp"

namespace throng {

Result<ObstacleId> Crowd::add_obstacle(const Volume& volume) {
  if (const Status status = sim::check_volume(volume); !status) return status.error();
  return world_->space.obstacles.add(world_->store, world_->space.changes, volume);
}

Status Crowd::move_obstacle(ObstacleId obstacle, const Volume& volume) {
  sim::Obstacles& all = world_->space.obstacles;
  if (Status status = all.check(obstacle); !status) return status;
  if (Status status = sim::check_volume(volume); !status) return status;
  all.move(world_->store, world_->space.changes, obstacle, volume);
  return {};
}

Status Crowd::remove_obstacle(ObstacleId obstacle) {
  sim::Obstacles& all = world_->space.obstacles;
  if (Status status = all.check(obstacle); !status) return status;
  all.remove(world_->store, world_->space.changes, obstacle);
  return {};
}

Result<Volume> Crowd::obstacle(ObstacleId obstacle) const {
  const sim::Obstacles& all = world_->space.obstacles;
  if (const Status status = all.check(obstacle); !status) return status.error();
  return all.all()[obstacle.index].volume;
}

std::vector<ObstacleId> Crowd::obstacles() const {
  return sim::handles_of<ObstacleId>(world_->space.obstacles.all());
}

Result<DoorId> Crowd::add_door(std::span<const PolygonRef> polygons) {
  const nav::Mesh& mesh = world_->store.shared;
  if (polygons.empty()) return fail(ErrorCode::invalid_argument, "a door needs a polygon");
  for (const PolygonRef ref : polygons) {
    if (mesh.find(ref) != none) continue;
    return fail(ErrorCode::stale_handle, "the mesh has no polygon %llu",
                static_cast<unsigned long long>(ref));
  }
  return world_->space.doors.add(mesh, polygons);
}

Status Crowd::set_door_open(DoorId door, bool open) {
  if (Status status = world_->space.doors.check(door); !status) return status;
  world_->space.set_door_open(door, open);
  return {};
}

Status Crowd::remove_door(DoorId door) {
  if (Status status = set_door_open(door, true); !status) return status;
  world_->space.doors.remove(door);
  return {};
}

Result<DoorInfo> Crowd::door(DoorId door) const {
  const sim::Doors& all = world_->space.doors;
  if (const Status status = all.check(door); !status) return status.error();
  return DoorInfo{all.refs_of(world_->store.shared, door), all.all()[door.index].open != 0};
}

std::vector<DoorId> Crowd::doors() const {
  return sim::handles_of<DoorId>(world_->space.doors.all());
}

}  // namespace throng
