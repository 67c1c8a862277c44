#include "crowd/doors.hpp"

#include "crowd/danger_data.hpp"

namespace throng::sim {

nav::PolyIndex resolve(const nav::Mesh& mesh, const DoorPolygon& polygon) {
  const nav::PolyIndex index = mesh.find(polygon.ref);
  if (index != none && nav::bears_mark(mesh, index, polygon.mark)) return index;
  return nav::find_marked(mesh, polygon.mark);
}

void count_closed_doors(const World& world, Array<std::uint16_t>& shut) {
  shut.clear();
  for (const DoorPolygon& polygon : world.door_polygons) {
    if (world.doors[polygon.door].open != 0) continue;
    shut.resize(world.mesh.poly_count());
    if (const nav::PolyIndex index = resolve(world.mesh, polygon); index != none) shut[index] = 1;
  }
}

void share_doors(World& world) {
  world.danger->map.set_shut(world.shut.empty() ? nullptr : world.shut.data());
}

void update_doors(World& world) {
  if (world.door_polygons.empty() && world.shut.empty()) return;
  count_closed_doors(world, world.shut);
  share_doors(world);
}

}  // namespace throng::sim
