// A hash table from keys to indices, with linear probing. Nothing depends on the order of its
// entries.
#pragma once

#include <bit>
#include <cstdint>

#include "base/assert.hpp"
#include "base/memory.hpp"

namespace throng::influence {

/// A key has `==`, and a `hash()` whose high bits are well spread.
template <class Key>
class Table {
 public:
  explicit Table(const Allocator& memory) : entries_(memory) {}

  /// `none` if the key is absent.
  std::uint32_t find(const Key& key) const {
    return entries_.empty() ? none : entries_[place_of(key)].value;
  }

  /// The key must be absent.
  void insert(const Key& key, std::uint32_t value) {
    THRONG_ASSERT(value != none && find(key) == none);
    if (++count_ * entries_for_each_key > entries_.size()) grow();
    entries_[place_of(key)] = {key, value};
  }

  void insert_or_assign(const Key& key, std::uint32_t value) {
    if (find(key) == none) {
      insert(key, value);
    } else {
      entries_[place_of(key)].value = value;
    }
  }

  void clear() {
    std::fill(entries_.begin(), entries_.end(), Entry{});
    count_ = 0;
  }

 private:
  /// A sparse table nearly always answers on the first probe, which the processor can predict.
  static constexpr std::size_t entries_for_each_key = 3;
  static constexpr std::size_t smallest_size = 16;

  struct Entry {
    Key key{};
    std::uint32_t value = none;
  };

  std::size_t place_of(const Key& key) const {
    auto at = static_cast<std::size_t>(key.hash() >> shift_);
    while (!(entries_[at].key == key) && entries_[at].value != none) {
      at = (at + 1) & (entries_.size() - 1);
    }
    return at;
  }

  void grow() {
    Array<Entry> old(std::max(smallest_size, entries_.size() * 2), entries_.get_allocator());
    old.swap(entries_);
    shift_ = 64 - std::countr_zero(entries_.size());
    for (const Entry& entry : old) {
      if (entry.value != none) entries_[place_of(entry.key)] = entry;
    }
  }

  Array<Entry> entries_;
  std::size_t count_ = 0;
  int shift_ = 0;
};

}  // namespace throng::influence
