// Which sources reach a place: a hierarchy of loose grids. A source is listed once, by the low
// corner of its window, on the finest level whose buckets are as wide as that. It is a pure cache.
//
// Sources move far more often than it is read, so a move is only noted until it catches up.
#pragma once

#include <atomic>
#include <mutex>

#include "base/chains.hpp"
#include "influence/lattice.hpp"

namespace throng::influence {

class SourceIndex {
 public:
  explicit SourceIndex(const Allocator& memory)
      : buckets_(memory), windows_(memory), moved_(memory), has_moved_(memory) {}

  /// Makes room for sources below this index. Nothing else allocates.
  void resize(std::size_t count);
  /// For a source that is new, or whose window may have changed.
  void note_move(std::uint32_t source) {
    if (std::exchange(has_moved_[source], 1) != 0) return;
    moved_.push_back(source);
    is_behind_.store(true, std::memory_order_relaxed);
  }
  /// Call it before reading. Several threads may at once. `window_of(source)` gives a square
  /// window, or nothing for a source that is not to be listed.
  template <class WindowOf>
  void catch_up(WindowOf window_of) {
    if (!is_behind_.load(std::memory_order_acquire)) return;
    const std::scoped_lock lock(lock_);
    for (const std::uint32_t source : moved_) {
      has_moved_[source] = 0;
      if (const auto squares = window_of(source)) put(source, *squares);
    }
    moved_.clear();
    is_behind_.store(false, std::memory_order_release);
  }
  /// It need not be listed.
  void remove(std::uint32_t source);
  void clear();

  /// Whether `test(source)` is true of any whose window meets these squares. It stops at the first.
  template <class Test>
  bool any_in(const Window& squares, Test test) const {
    bool found = false;
    for (std::uint32_t level = 0; level < level_count && !found; ++level) {
      if (counts_[level] == 0) continue;
      const Window buckets{bucket_of(squares.low, level) - Coord{1, 1},
                           bucket_of(squares.high, level)};
      buckets.each([&](Coord at) {
        for (std::uint32_t source = buckets_.first({at, level}); source != none && !found;
             source = buckets_.after(source)) {
          found = windows_[source].meets(squares) && test(source);
        }
      });
    }
    return found;
  }
  /// In no set order.
  template <class Visit>
  void each_in(const Window& squares, Visit visit) const {
    any_in(squares, [&](std::uint32_t source) {
      visit(source);
      return false;
    });
  }

 private:
  /// Buckets of 32 squares hold the usual stamp, and a source seldom leaves one.
  static constexpr std::uint32_t finest_shift = 5;
  /// The last holds the widest stamp with the longest prediction.
  static constexpr std::uint32_t level_count = 7;

  static std::uint32_t level_of(std::uint32_t width) {
    return static_cast<std::uint32_t>(std::bit_width((width - 1) >> finest_shift));
  }
  static Coord bucket_of(Coord square, std::uint32_t level) {
    return {square.x >> (finest_shift + level), square.z >> (finest_shift + level)};
  }
  void put(std::uint32_t source, const Window& squares);

  Chains<Cell> buckets_;  ///< The sheet of a key is its level.
  Array<Window> windows_;
  std::array<std::uint32_t, level_count> counts_{};
  Array<std::uint32_t> moved_;
  Array<std::uint8_t> has_moved_;
  std::atomic<bool> is_behind_{false};
  std::mutex lock_;
};

}  // namespace throng::influence
