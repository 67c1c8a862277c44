// Runs of items that are taken and given back, and never move. A run that is given back serves the
// next of about its length (segregated free lists), so a steady turnover allocates nothing.
#pragma once

#include <cstring>
#include <limits>

#include "influence/stable_array.hpp"

namespace throng::influence {

/// A run must have room for an `Index`, as a free one holds that of the next.
template <class T, class Index = std::uint32_t>
class RunPool {
 public:
  explicit RunPool(const Allocator& memory) : items_(memory), first_free_(memory) {}

  const T& operator[](Index index) const { return items_[index]; }
  T& operator[](Index index) { return items_[index]; }
  std::span<const T> run(Index first, Index count) const {
    return {count > 0 ? &items_[first] : nullptr, count};
  }
  /// Every index is below this.
  Index limit() const { return items_.size(); }
  /// The number of items in runs that are taken.
  Index taken() const { return taken_; }

  /// Returns the index of the first item. All have their default value.
  Index take(Index count) {
    if (count == 0) return 0;
    taken_ += count;
    if (first_free_.empty()) first_free_.assign(class_count, no_run);
    const SizeClass size = class_of(count);
    const Index first = first_free_[size.number];
    if (first == no_run) return items_.append(size.length);
    std::memcpy(&first_free_[size.number], &items_[first], sizeof first);
    std::fill_n(&items_[first], count, T{});
    return first;
  }
  Index take_copy(std::span<const T> items) {
    const Index first = take(static_cast<Index>(items.size()));
    if (!items.empty()) std::ranges::copy(items, &items_[first]);
    return first;
  }
  void give_back(Index first, Index count) {
    if (count == 0) return;
    THRONG_ASSERT(count <= taken_ && count * sizeof(T) >= sizeof first);
    taken_ -= count;
    const Index next = std::exchange(first_free_[class_of(count).number], first);
    std::memcpy(static_cast<void*>(&items_[first]), &next, sizeof next);
  }
  /// Gives back every run.
  void clear() {
    items_.clear();
    first_free_.clear();
    taken_ = 0;
  }

 private:
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr Index no_run = std::numeric_limits<Index>::max();
  /// Lengths are rounded up to this many leading bits, which wastes at most a fifth of a run.
  static constexpr int length_bits = 3;
  static constexpr std::size_t classes_in_a_doubling = 1U << (length_bits - 1);
  static constexpr std::size_t class_count =
      classes_in_a_doubling * std::numeric_limits<Index>::digits;

  struct SizeClass {
    std::size_t number = 0;
    Index length = 0;
  };

  static SizeClass class_of(Index count) {
    const auto shift = static_cast<std::size_t>(std::bit_width((count - 1) >> length_bits));
    const Index steps = ((count - 1) >> shift) + 1;
    return {classes_in_a_doubling * shift + steps, steps << shift};
  }

  StableArray<T, Index> items_;
  Array<Index> first_free_;  ///< For each size class.
  Index taken_ = 0;
};

}  // namespace throng::influence
