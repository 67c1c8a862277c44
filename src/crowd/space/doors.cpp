#include "crowd/space/doors.hpp"

namespace throng::sim {

nav::PolyIndex DoorPolygon::resolve(const nav::Mesh& mesh) const {
  const nav::PolyIndex index = mesh.find(ref);
  if (index != none && nav::bears_mark(mesh, index, mark)) return index;
  return nav::find_marked(mesh, mark);
}

Result<DoorId> Doors::add(const nav::Mesh& mesh, std::span<const PolygonRef> refs) {
  Result<DoorId> id = take_handle<DoorId>(doors_, "doors");
  if (!id) return id;
  for (const PolygonRef ref : refs) {
    polygons_.push_back({ref, nav::mark_of(mesh, mesh.find(ref)), id->index});
  }
  return id;
}

bool Doors::set_open(DoorId id, bool open) {
  const std::uint32_t value = open ? 1 : 0;
  return std::exchange(doors_[id.index].open, value) != value;
}

void Doors::remove(DoorId id) {
  doors_[id.index].present = 0;
  std::erase_if(polygons_, [&](const DoorPolygon& polygon) { return polygon.door == id.index; });
}

void Doors::restore(Array<Door> doors, Array<DoorPolygon> polygons) {
  doors_ = std::move(doors);
  polygons_ = std::move(polygons);
}

nav::Box Doors::bounds(const nav::Mesh& mesh, DoorId id) const {
  nav::Box box;
  for (const DoorPolygon& polygon : polygons_) {
    const nav::PolyIndex index = polygon.door == id.index ? polygon.resolve(mesh) : none;
    if (index != none) box.include(mesh.detail(index).box);
  }
  return box;
}

DoorId Doors::closed_on(const nav::Mesh& mesh, nav::PolyIndex poly) const {
  for (const DoorPolygon& polygon : polygons_) {
    const Door& door = doors_[polygon.door];
    if (door.open == 0 && polygon.resolve(mesh) == poly) return {polygon.door, door.generation};
  }
  return {};
}

bool Doors::update(const nav::Mesh& mesh) {
  if (polygons_.empty() && shut_.empty()) return false;
  find_shut(mesh, shut_);
  return true;
}

void Doors::find_shut(const nav::Mesh& mesh, Array<std::uint16_t>& shut) const {
  shut.clear();
  for (const DoorPolygon& polygon : polygons_) {
    if (doors_[polygon.door].open != 0) continue;
    shut.resize(mesh.poly_count());
    if (const nav::PolyIndex index = polygon.resolve(mesh); index != none) shut[index] = 1;
  }
}

}  // namespace throng::sim
