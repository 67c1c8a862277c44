// An array whose items never move, so that growing costs no more than the new items do. It lies in
// segments, each twice as long as the one before. Memory is not touched until an item needs it.
#pragma once

#include <bit>

#include "base/assert.hpp"
#include "base/memory.hpp"

namespace throng::influence {

template <class T, class Index = std::uint32_t>
class StableArray {
 public:
  explicit StableArray(const Allocator& memory) : segments_(memory) {}

  /// Every index is below this.
  Index size() const { return size_; }
  const T& operator[](Index index) const {
    const auto [segment, offset] = place_of(index);
    THRONG_ASSERT(index < size_ && offset < segments_[segment].size());
    return segments_[segment][offset];
  }
  T& operator[](Index index) { return const_cast<T&>(std::as_const(*this)[index]); }

  /// Adds items that lie side by side, and returns the index of the first. If the present segment
  /// has too little room, the rest of its indices name nothing.
  Index append(Index count = 1) {
    while (true) {
      const auto [segment, offset] = place_of(size_);
      const Index length = first_length << segment;
      if (segment == segments_.size()) segments_.emplace_back(segments_.get_allocator());
      if (offset + count <= length) {
        segments_[segment].reserve(length);
        segments_[segment].resize(offset + count);
        return std::exchange(size_, size_ + count);
      }
      size_ += length - offset;
    }
  }
  /// Only for an array whose items were added one by one.
  void pop_back() { segments_[place_of(--size_).first].pop_back(); }
  /// It keeps its memory.
  void clear() {
    for (Array<T>& segment : segments_) segment.clear();
    size_ = 0;
  }

 private:
  /// Small enough for a map with one source, and large enough for a plane of each time slice.
  static constexpr std::size_t first_bytes = 8192;
  static constexpr auto first_length = static_cast<Index>(std::bit_floor(first_bytes / sizeof(T)));

  static std::pair<std::size_t, Index> place_of(Index index) {
    const Index shifted = index + first_length;
    const auto top = static_cast<std::size_t>(std::bit_width(shifted)) - 1;
    return {top - std::size_t{std::countr_zero(first_length)}, shifted ^ (Index{1} << top)};
  }

  Array<Array<T>> segments_;
  Index size_ = 0;
};

}  // namespace throng::influence
