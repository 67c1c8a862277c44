// A hash table from keys to indices, with linear probing. Nothing depends on the order of its
// entries.
#pragma once

#include <bit>
#include <cstdint>

#include "base/assert.hpp"
#include "base/math.hpp"
#include "base/memory.hpp"

namespace throng {

/// A key that is one number.
struct NumberKey {
  friend bool operator==(const NumberKey&, const NumberKey&) = default;
  std::uint64_t hash() const { return scramble(number); }

  std::uint64_t number = 0;
};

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
    reserve(++count_);
    entries_[place_of(key)] = {key, value};
  }

  /// The key may be absent. A value of `none` removes it. Returns the value that it had.
  std::uint32_t set(const Key& key, std::uint32_t value) {
    const std::size_t at = entries_.empty() ? 0 : place_of(key);
    const std::uint32_t before = entries_.empty() ? none : entries_[at].value;
    if (before == none) {
      if (value != none) insert(key, value);
    } else if (value != none) {
      entries_[at].value = value;
    } else {
      erase_at(at);
    }
    return before;
  }

  /// It then allocates nothing while it has at most this many keys.
  void reserve(std::size_t count) {
    while (count * entries_for_each_key > entries_.size()) grow();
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

  std::size_t home_of(const Key& key) const {
    return static_cast<std::size_t>(key.hash() >> shift_);
  }

  std::size_t place_of(const Key& key) const {
    std::size_t at = home_of(key);
    while (!(entries_[at].key == key) && entries_[at].value != none) {
      at = (at + 1) & (entries_.size() - 1);
    }
    return at;
  }

  /// Later entries that had to pass the hole move back into it (Knuth's algorithm R).
  void erase_at(std::size_t hole) {
    const std::size_t mask = entries_.size() - 1;
    for (std::size_t at = (hole + 1) & mask; entries_[at].value != none; at = (at + 1) & mask) {
      if (((at - home_of(entries_[at].key)) & mask) < ((at - hole) & mask)) continue;
      entries_[std::exchange(hole, at)] = entries_[at];
    }
    entries_[hole] = {};
    --count_;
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

}  // namespace throng
