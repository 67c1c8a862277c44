// The handles of obstacles and of doors. A `Barrier` has a `generation` and a `present` field.
#pragma once

#include <vector>

#include "base/check.hpp"
#include "base/heap.hpp"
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

/// The slots that hold no barrier and have a generation left. It follows from the barriers.
class FreeHandles {
 public:
  explicit FreeHandles(const Allocator& memory) : free_(memory) {}

  /// Takes the lowest that is free.
  template <class Id, class Barrier>
  Result<Id> take(Array<Barrier>& all, const char* kinds) {
    if (free_.empty()) {
      if (all.size() == most_barriers) {
        return fail(ErrorCode::limit, "a crowd holds at most %u %s", most_barriers, kinds);
      }
      free_.push(0, count_of(all));
      all.emplace_back();
    }
    const std::uint32_t index = free_.top();
    free_.pop();
    all[index] = {all[index].generation + 1, 1};
    return Id{index, all[index].generation};
  }

  template <class Barrier>
  void give_back(Array<Barrier>& all, std::uint32_t index) {
    all[index].present = 0;
    if (all[index].generation != none) free_.push(0, index);
  }

  /// For barriers that have been assigned or read.
  template <class Barrier>
  void find_in(Array<Barrier>& all) {
    free_.clear();
    for (std::uint32_t index = 0; index < all.size(); ++index) {
      if (all[index].present == 0) give_back(all, index);
    }
  }

 private:
  Heap free_;
};

template <class Id, class Barrier>
std::vector<Id> handles_of(std::span<const Barrier> all) {
  std::vector<Id> ids;
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    if (all[index].present != 0) ids.push_back({index, all[index].generation});
  }
  return ids;
}

}  // namespace throng::sim
