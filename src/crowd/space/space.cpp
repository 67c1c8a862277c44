#include "crowd/space/space.hpp"

#include "nav/queries.hpp"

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
  if (!same_filter(std::exchange(filters[id.index], filter), filter)) rules_changed = 1;
  filters_on_loan.set(id.index, false);
  return {};
}

Status Space::check(FilterId id) const {
  if (id.index < filters.size()) return {};
  return fail(ErrorCode::stale_handle, "the crowd has no filter %u", id.index);
}

void Space::mark_seen() {
  seen_revision = mesh.revision();
  rules_changed = 0;
  store.note_all_changed();
}

}  // namespace throng::sim
