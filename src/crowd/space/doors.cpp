#include "crowd/space/doors.hpp"

namespace throng::sim {

namespace {

nav::PolyIndex resolve(const nav::Mesh& shared, const DoorPolygon& polygon) {
  const nav::PolyIndex index = shared.find(polygon.ref);
  if (index != none && nav::bears_mark(shared, index, polygon.mark)) return index;
  return nav::find_marked(shared, polygon.mark);
}

}  // namespace

bool Doors::is_sound() const {
  return std::ranges::all_of(doors_, is_barrier<Door>) &&
         std::ranges::all_of(polygons_, [&](const DoorPolygon& one) {
           return one.door < doors_.size() && doors_[one.door].present != 0 &&
                  are_modest(one.mark.at, one.mark.end);
         });
}

Result<DoorId> Doors::add(const nav::Mesh& shared, std::span<const PolygonRef> refs) {
  Result<DoorId> id = take_handle<DoorId>(doors_, first_free_, "doors");
  if (!id) return id;
  for (const PolygonRef ref : refs) {
    const nav::PolyIndex poly = shared.find(ref);
    polygons_.push_back({ref, nav::mark_of(shared, poly), id->index, poly});
  }
  return id;
}

std::optional<nav::Box> Doors::set_open(Store& store, DoorId id, bool open) {
  const std::uint32_t value = open ? 1 : 0;
  if (std::exchange(doors_[id.index].open, value) == value) return std::nullopt;
  nav::Box box;
  for (const DoorPolygon& one : polygons_) {
    if (one.door != id.index || one.poly == none) continue;
    store.cut_mesh.set_door_shut(one.poly, !open || closed_on(one.poly));
    box.include(store.mesh.detail(one.poly).box);
  }
  return box;
}

void Doors::remove(DoorId id) {
  doors_[id.index].present = 0;
  first_free_ = std::min(first_free_, id.index);
  std::erase_if(polygons_, [&](const DoorPolygon& polygon) { return polygon.door == id.index; });
}

void Doors::assign(Array<Door> doors, Array<DoorPolygon> polygons) {
  doors_ = std::move(doors);
  polygons_ = std::move(polygons);
}

void Doors::apply(Store& store, const nav::Box& box) {
  // A mark lies within a step of its polygon.
  const float reach = store.mesh.def().agent_climb + 2 * store.mesh.tolerance();
  const nav::Box around = box.grown({reach, huge, reach});
  for (DoorPolygon& one : polygons_) {
    if (!around.overlaps({one.mark.at, one.mark.at})) continue;
    const nav::PolyIndex before = std::exchange(one.poly, resolve(store.shared, one));
    if (doors_[one.door].open != 0) continue;
    if (before != one.poly && store.shared.exists(before)) {
      store.cut_mesh.set_door_shut(before, static_cast<bool>(closed_on(before)));
    }
    if (one.poly != none) store.cut_mesh.set_door_shut(one.poly, true);
  }
}

DoorId Doors::closed_on(nav::PolyIndex poly) const {
  for (const DoorPolygon& one : polygons_) {
    const Door& door = doors_[one.door];
    if (door.open == 0 && one.poly == poly) return {one.door, door.generation};
  }
  return {};
}

}  // namespace throng::sim
