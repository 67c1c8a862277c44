#include "crowd/doors.hpp"

#include "crowd/danger_data.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

/// The polygon itself, or after its tile was replaced the one that lies at its middle.
nav::PolyIndex resolve(const nav::Mesh& mesh, const DoorPolygon& polygon) {
  const float climb = mesh.def().agent_climb;
  const nav::PolyIndex index = mesh.find(polygon.ref);
  if (index != none && mesh.detail(index).box.distance_squared(polygon.middle) <= square(climb)) {
    return index;
  }
  return nav::locate_any(mesh, polygon.middle, {0, climb, 0}).poly;
}

}  // namespace

void count_closed_doors(const World& world, Array<std::uint16_t>& shut) {
  shut.clear();
  for (const DoorPolygon& polygon : world.door_polygons) {
    if (world.doors[polygon.door].open != 0) continue;
    shut.resize(world.mesh.poly_count());
    if (const nav::PolyIndex index = resolve(world.mesh, polygon); index != none) shut[index] = 1;
  }
}

void share_doors(World& world) {
  world.danger->map.terrain().set_shut(world.shut.empty() ? nullptr : world.shut.data());
}

void update_doors(World& world) {
  if (world.door_polygons.empty() && world.shut.empty()) return;
  count_closed_doors(world, world.shut);
  share_doors(world);
}

}  // namespace throng::sim
