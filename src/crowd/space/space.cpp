#include "crowd/space/space.hpp"

#include "base/archive.hpp"
#include "nav/queries.hpp"
#include "nav/stitch.hpp"

namespace throng::sim {

Space::Space(Store& below)
    : SpaceData(below.memory),
      store(below),
      mesh(below.mesh),
      observer_(below.shared, follow_mesh, this) {}

void Space::follow_mesh(void* space, const nav::MeshChange& change) {
  Space& own = *static_cast<Space*>(space);
  own.store.cut_mesh.follow(change);
  nav::Box box;
  for (const nav::Touched& one : change.polys) box.include(one.box);
  own.doors.apply(own.store, box);
}

std::uint64_t Space::hash_floor(std::span<const nav::PieceEntry> numbering) const {
  Hasher hasher;
  hasher.items(numbering);
  hasher.items<nav::Blocker>(obstacles.cuts(store));
  for (const DoorPolygon& one : doors.polygons()) {
    if (doors.all()[one.door].open == 0) hasher.value(one.poly);
  }
  return hasher.hash();
}

bool Space::restore_floor(std::span<const nav::PieceEntry> numbering, const Space* heir) {
  if (!obstacles.all().empty()) store.hold_origin();
  obstacles.index_all(mesh);
  doors.restore(store);
  if (heir == nullptr ||
      hash_floor(numbering) != heir->hash_floor(heir->store.cut_mesh.numbering())) {
    return store.cut_mesh.restore(obstacles.cuts(store), numbering);
  }
  store.cut_mesh.mirror(heir->store.cut_mesh);
  return true;
}

nav::Place Space::find_again(nav::Place place) const {
  if (!place) return {};
  const nav::PolyIndex parent = store.cut_mesh.parent_of(place.poly);
  if (!store.shared.exists(parent) || store.shared.detail(parent).born > seen_revision) return {};
  return survives(place.poly) ? place : store.cut_mesh.on_piece({place.at, parent});
}

Result<FilterId> Space::add_filter(const Filter& filter) {
  if (const Status status = nav::check_filter(filter); !status) return status.error();
  if (filters.size() == Crowd::max_presets) {
    return fail(ErrorCode::limit, "a crowd holds at most %u filters", Crowd::max_presets);
  }
  filters.push_back(filter);
  return FilterId{count_of(filters) - 1};
}

Status Space::set_filter(FilterId id, const Filter& filter) {
  if (Status status = check(id); !status) return status;
  if (Status status = nav::check_filter(filter); !status) return status;
  if (!same_filter(std::exchange(filters[id.index], filter), filter)) changes.add({});
  filters_on_loan.set(id.index, false);
  return {};
}

Status Space::check(FilterId id) const {
  if (id.index < filters.size()) return {};
  return fail(ErrorCode::stale_handle, "the crowd has no filter %u", id.index);
}

void Space::set_door_open(DoorId door, bool open) {
  const std::optional<nav::Box> box = doors.set_open(store, door, open);
  if (!box) return;
  list_mesh_changes();
  changes.add({box->grown(nav::stitch_reach(mesh)), open ? 1U : 0U});
}

void Space::append_mesh_changes(FloorChanges& list) const {
  store.shared.each_change_since(listed_revision, [&](const nav::Box& box) { list.add({box}); });
}

void Space::list_mesh_changes() {
  append_mesh_changes(changes);
  listed_revision = store.shared.revision();
}

void Space::mark_seen() {
  seen_revision = store.shared.revision();
  changes.clear();
  store.cut_mesh.settle();
  store.note_all_changed();
}

}  // namespace throng::sim
