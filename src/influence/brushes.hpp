// The brushes of a map. Sources with the same stamp share one.
#pragma once

#include "base/heap.hpp"
#include "base/table.hpp"
#include "influence/brush.hpp"

namespace throng::influence {

struct SharedBrush {
  Brush brush;
  std::uint64_t users = 0;  ///< 0 in a free slot.
};

class Brushes {
 public:
  explicit Brushes(const Allocator& memory) : slots_(memory), in_use_(memory), free_(memory) {}

  std::span<const SharedBrush> all() const { return slots_; }
  const SharedBrush& operator[](std::uint32_t index) const { return slots_[index]; }
  bool is_in_use(std::uint64_t key) const { return in_use_.find({key}) != none; }

  /// Adds a user to the slot that has this brush, or else to the lowest that is free.
  std::uint32_t share(const Brush& brush);
  void add_user(std::uint32_t index) { ++slots_[index].users; }
  /// Allocates nothing. The index may be `none`.
  void release(std::uint32_t index);

  template <class Archive>
  void archive(Archive& archive) {
    archive(slots_);
    if constexpr (Archive::reads) index_slots();
  }

 private:
  void index_slots();

  Array<SharedBrush> slots_;
  Table<NumberKey> in_use_;
  Heap free_;
};

}  // namespace throng::influence
