// A priority queue whose order, and whose layout in memory, are the same on every platform.
#pragma once

#include <bit>
#include <cstdint>

#include "base/assert.hpp"
#include "base/memory.hpp"

namespace throng {

/// A binary min-heap. It gives out the id with the lowest cost, and of equal costs the lowest id.
class Heap {
 public:
  explicit Heap(const Allocator& memory) : keys_(memory) {}

  bool empty() const { return keys_.empty(); }
  std::size_t size() const { return keys_.size(); }
  std::size_t room() const { return keys_.capacity() - keys_.size(); }
  void reserve(std::size_t count) { keys_.reserve(count); }
  void clear() { keys_.clear(); }
  std::uint32_t top() const {
    THRONG_ASSERT(!empty());
    return static_cast<std::uint32_t>(keys_.front());
  }

  /// `cost` is not negative, so that its bits sort as it does.
  void push(float cost, std::uint32_t id) {
    THRONG_ASSERT(cost >= 0);
    const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32 | id;
    keys_.push_back(key);
    rise(keys_.size() - 1, key);
  }

  void pop() {
    THRONG_ASSERT(!empty());
    const std::uint64_t last = keys_.back();
    const std::size_t count = keys_.size() - 1;
    // Bottom-up deletion, as in bottom-up heapsort: the hole sinks to a leaf with no branch to
    // mispredict. The last key, still in its place, stands in for a missing right child.
    std::size_t at = 0;
    for (std::size_t child = 1; child < count; child = 2 * at + 1) {
      child += static_cast<std::size_t>(keys_[child + 1] < keys_[child] && child + 1 < count);
      keys_[at] = keys_[child];
      at = child;
    }
    rise(at, last);
    keys_.pop_back();
  }

  bool has_ids_below(std::size_t limit) const {
    return std::ranges::all_of(
        keys_, [limit](std::uint64_t key) { return static_cast<std::uint32_t>(key) < limit; });
  }

  template <class Archive>
  void archive(Archive& archive) {
    archive(keys_);
  }

 private:
  void rise(std::size_t at, std::uint64_t key) {
    for (; at > 0 && keys_[(at - 1) / 2] > key; at = (at - 1) / 2) keys_[at] = keys_[(at - 1) / 2];
    keys_[at] = key;
  }

  Array<std::uint64_t> keys_;
};

}  // namespace throng
