// A scene's obstacles and doors.
#include "scene/defaults.hpp"
#include "scene/points.hpp"
#include "scene/readers.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_door_points = 1024;

SceneDoor read_door(const Value& object, const Scene& scene) {
  SceneDoor door;
  Keys().allow("points").field("open", door.open).read(object);
  const Value points = object.require("points");
  for (const Value& point : points.items(max_door_points)) {
    const PolygonRef polygon = read_polygon(point, scene);
    std::erase(door.polygons, polygon);
    door.polygons.push_back(polygon);
  }
  if (door.polygons.empty()) points.fail("a door needs at least one point");
  return door;
}

}  // namespace

void add_volume_keys(Keys& keys, Volume& volume) {
  keys.field("base", volume.base)
      .field("height", volume.height)
      .field("radius", volume.radius)
      .field("half_x", volume.half_x)
      .field("half_z", volume.half_z)
      .field("yaw", volume.yaw);
}

PolygonRef read_polygon(const Value& point, const Scene& scene) {
  const QueryOptions options{.reach = scene.crowd.placement_reach};
  return point.take(scene.mesh.nearest_point(point.point(), options)).polygon;
}

void read_obstacles(const Value& object, Scene& scene) {
  for (const auto& [name, value] : object.members()) {
    Volume volume = default_obstacle(scene);
    Keys keys;
    add_volume_keys(keys, volume);
    keys.read(value);
    check_obstacle(value.require("base"), volume, scene);
    scene.obstacles.push_back({std::string(name), volume});
  }
}

void read_doors(const Value& object, Scene& scene) {
  for (const auto& [name, value] : object.members()) {
    scene.doors.push_back({std::string(name), read_door(value, scene)});
  }
}

}  // namespace throng::io
