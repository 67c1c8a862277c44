// The handles of obstacles and of doors. A `Barrier` has a `generation` and a `present` field.
#pragma once

#include <vector>

#include "base/check.hpp"
#include "base/memory.hpp"

namespace throng::sim {

/// Of obstacles, and of doors.
inline constexpr std::uint32_t most_barriers = 1U << 20;

template <class Barrier>
bool is_barrier(const Barrier& one) {
  return one.generation != 0 && one.present <= 1;
}

template <class Barrier, class Id>
Status check_handle(std::span<const Barrier> all, Id id, const char* kind) {
  if (id.index < all.size() && all[id.index].present != 0 &&
      all[id.index].generation == id.generation) {
    return {};
  }
  return fail(ErrorCode::stale_handle, "the crowd has no %s %u of generation %u", kind, id.index,
              id.generation);
}

/// Takes the lowest that is free. None before `first_free` is.
template <class Id, class Barrier>
Result<Id> take_handle(Array<Barrier>& all, std::uint32_t& first_free, const char* kinds) {
  const auto free = std::find_if(all.begin() + first_free, all.end(), [](const Barrier& one) {
    return one.present == 0 && one.generation != none;
  });
  const auto index = static_cast<std::uint32_t>(free - all.begin());
  if (index == most_barriers) {
    return fail(ErrorCode::limit, "a crowd holds at most %u %s", most_barriers, kinds);
  }
  first_free = index;
  if (free == all.end()) all.emplace_back();
  all[index] = {all[index].generation + 1, 1};
  return Id{index, all[index].generation};
}

template <class Id, class Barrier>
std::vector<Id> handles_of(std::span<const Barrier> all) {
  std::vector<Id> ids;
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    if (all[index].present != 0) ids.push_back({index, all[index].generation});
  }
  return ids;
}

}  // namespace throng::sim
