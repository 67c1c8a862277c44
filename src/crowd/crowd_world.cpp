// The crowd's public face: its own obstacles and doors.
#include "base/check.hpp"
#include "crowd/doors.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/solids.hpp"

namespace throng {

namespace {

using sim::World;

template <class Thing, class Id>
Status check_handle(const Array<Thing>& things, Id id, const char* kind) {
  if (id.index < things.size() && things[id.index].present != 0 &&
      things[id.index].generation == id.generation) {
    return {};
  }
  return fail(ErrorCode::stale_handle, "the crowd has no %s %u of generation %u", kind, id.index,
              id.generation);
}

template <class Id, class Thing>
Result<Id> take_handle(Array<Thing>& things, const char* kinds) {
  const auto free = std::find_if(things.begin(), things.end(), [](const Thing& thing) {
    return thing.present == 0 && thing.generation != none;
  });
  const auto index = static_cast<std::uint32_t>(free - things.begin());
  if (index == sim::most_barriers) {
    return fail(ErrorCode::limit, "a crowd holds at most %u %s", sim::most_barriers, kinds);
  }
  if (free == things.end()) things.emplace_back();
  things[index] = {things[index].generation + 1, 1};
  return Id{index, things[index].generation};
}

template <class Id, class Thing>
std::vector<Id> handles_of(const Array<Thing>& things) {
  std::vector<Id> ids;
  for (std::uint32_t index = 0; index < things.size(); ++index) {
    if (things[index].present != 0) ids.push_back({index, things[index].generation});
  }
  return ids;
}

/// Wakes whoever stands near an obstacle that has come or gone, and has walkers check their ways.
void notice_obstacle(World& world, const nav::Solid& solid) {
  sim::index_obstacles(world);
  const nav::Box box = solid.box();
  for (sim::Body& body : world.bodies) {
    if (!body.on_floor()) continue;
    body.set(sim::trait::way_unchecked, true);
    const float reach = 3 * body.radius + body.max_speed;
    if (box.distance_squared(body.position()) > square(reach + body.height)) continue;
    body.set(sim::trait::near_solid, sim::is_near_solid(world, body));
    body.wakeful = sim::waking_steps;
  }
}

/// An obstacle has left its place, so the dead ends that it made may be open.
void reopen_ways(World& world) {
  if (std::erase_if(world.congestion, [](const nav::CongestionCost& congestion_cost) {
        return congestion_cost.seconds_left > 0;
      }) != 0) {
    world.review_in = 0;
  }
}

}  // namespace

Result<ObstacleId> Crowd::add_obstacle(const Volume& volume) {
  if (const Status status = sim::check_volume(volume); !status) return status.error();
  Result<ObstacleId> id = take_handle<ObstacleId>(world_->obstacles, "obstacles");
  if (id) move_obstacle(*id, volume);
  return id;
}

Status Crowd::move_obstacle(ObstacleId obstacle, const Volume& volume) {
  World& world = *world_;
  if (Status status = check_handle(world.obstacles, obstacle, "obstacle"); !status) return status;
  if (Status status = sim::check_volume(volume); !status) return status;
  nav::Solid& solid = world.obstacles[obstacle.index].solid;
  if (solid.high > solid.low) reopen_ways(world);
  solid = sim::obstacle_solid(world.mesh, volume);
  world.obstacles[obstacle.index].volume = volume;
  notice_obstacle(world, world.obstacles[obstacle.index].solid);
  return {};
}

Status Crowd::remove_obstacle(ObstacleId obstacle) {
  World& world = *world_;
  if (Status status = check_handle(world.obstacles, obstacle, "obstacle"); !status) return status;
  world.obstacles[obstacle.index].present = 0;
  notice_obstacle(world, world.obstacles[obstacle.index].solid);
  reopen_ways(world);
  // Those on their way round it, or who stopped short of it, look again too.
  world.review_in = 0;
  return {};
}

Result<Volume> Crowd::obstacle(ObstacleId obstacle) const {
  const Status status = check_handle(world_->obstacles, obstacle, "obstacle");
  if (!status) return status.error();
  return world_->obstacles[obstacle.index].volume;
}

std::vector<ObstacleId> Crowd::obstacles() const {
  return handles_of<ObstacleId>(world_->obstacles);
}

Result<DoorId> Crowd::add_door(std::span<const PolygonRef> polygons) {
  World& world = *world_;
  if (polygons.empty()) return fail(ErrorCode::invalid_argument, "a door needs a polygon");
  for (const PolygonRef ref : polygons) {
    if (world.mesh.find(ref) != none) continue;
    return fail(ErrorCode::stale_handle, "the mesh has no polygon %llu",
                static_cast<unsigned long long>(ref));
  }
  Result<DoorId> id = take_handle<DoorId>(world.doors, "doors");
  if (!id) return id;
  for (const PolygonRef ref : polygons) {
    world.door_polygons.push_back({ref, nav::mark_of(world.mesh, world.mesh.find(ref)), id->index});
  }
  return id;
}

Status Crowd::set_door_open(DoorId door, bool open) {
  World& world = *world_;
  if (Status status = check_handle(world.doors, door, "door"); !status) return status;
  if (std::exchange(world.doors[door.index].open, open ? 1 : 0) != (open ? 1U : 0U)) {
    world.rules_changed = 1;
  }
  return {};
}

Status Crowd::remove_door(DoorId door) {
  if (Status status = set_door_open(door, true); !status) return status;
  world_->doors[door.index].present = 0;
  std::erase_if(world_->door_polygons,
                [&](const sim::DoorPolygon& polygon) { return polygon.door == door.index; });
  return {};
}

Result<DoorInfo> Crowd::door(DoorId door) const {
  if (const Status status = check_handle(world_->doors, door, "door"); !status)
    return status.error();
  DoorInfo info{.open = world_->doors[door.index].open != 0};
  for (const sim::DoorPolygon& polygon : world_->door_polygons) {
    if (polygon.door != door.index) continue;
    const nav::PolyIndex index = sim::resolve(world_->mesh, polygon);
    if (index != none) info.polygons.push_back(world_->mesh.detail(index).ref);
  }
  return info;
}

std::vector<DoorId> Crowd::doors() const { return handles_of<DoorId>(world_->doors); }

}  // namespace throng
