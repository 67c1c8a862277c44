#include "crowd/space/space.hpp"

#include "nav/queries.hpp"
#include "nav/stitch.hpp"

namespace throng::sim {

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
  if (!doors.set_open(door, open)) return;
  list_mesh_changes();
  changes.add({doors.bounds(mesh, door).grown(nav::stitch_reach(mesh)), open ? 1U : 0U});
}

void Space::append_mesh_changes(FloorChanges& list) const {
  mesh.each_change_since(listed_revision, [&](const nav::Box& box) { list.add({box}); });
}

void Space::list_mesh_changes() {
  append_mesh_changes(changes);
  listed_revision = mesh.revision();
}

void Space::mark_seen() {
  seen_revision = mesh.revision();
  changes.clear();
  store.note_all_changed();
}

}  // namespace throng::sim
