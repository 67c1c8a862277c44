// Where the floor has changed: its tiles, flags, areas, doors or filters.
#pragma once

#include "base/bounded.hpp"
#include "nav/box_tree.hpp"

namespace throng::sim {

struct FloorChange {
  nav::Box box = nav::Box::everywhere();
  std::uint32_t may_open = 1;  ///< 0 if it can only have made ways longer.
};

class FloorChanges {
 public:
  /// More than this many count as one change of the whole floor.
  static constexpr std::size_t capacity = 128;

  explicit FloorChanges(const Allocator& memory) : all_(memory) {}

  bool empty() const { return all_.empty(); }
  std::span<const FloorChange> all() const { return all_; }
  void clear() { all_.clear(); }

  void add(const FloorChange& change) {
    if (!empty() && all_.front().box.is_everywhere()) return;
    if (all_.size() < capacity && !change.box.is_everywhere()) {
      all_.push_back(change);
    } else {
      all_.assign(1, {});
    }
  }

  bool meet(const nav::Box& box) const {
    return std::ranges::any_of(all_, [&](const FloorChange& one) { return one.box.overlaps(box); });
  }

  bool is_sound() const {
    return all_.size() <= capacity && std::ranges::all_of(all_, [](const FloorChange& one) {
             return are_finite(one.box.low, one.box.high);
           });
  }

  template <class Archive>
  void archive(Archive& archive) {
    archive(all_);
  }

 private:
  Array<FloorChange> all_;
};

}  // namespace throng::sim
