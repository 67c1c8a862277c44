// Finds the bodies that overlap a given one.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

/// An upright cylinder that stands on `position`.
struct Body {
  Vec3 position;
  float radius = 0;
  float height = 0;
};

class BodyGrid {
 public:
  /// No body may be wider than `largest_radius`. More than `expected_count` only slow it down.
  BodyGrid(float largest_radius, std::size_t expected_count)
      : cell_size_(std::max(2.0 * largest_radius, smallest_cell)),
        newest_(std::bit_ceil(2 * expected_count + 1), none) {}

  void add(const Body& body) {
    std::uint32_t& newest = newest_[bucket(cell(body.position.x), cell(body.position.z))];
    entries_.push_back({body, newest});
    newest = static_cast<std::uint32_t>(entries_.size() - 1);
  }

  /// The worst overlap as a share of the two radii: 0 for none, 1 for one body exactly on another.
  /// `self` is the number, in order of adding, of a body to leave out.
  float deepest_overlap(const Body& body, std::uint32_t self = none) const {
    const std::int64_t column = cell(body.position.x);
    const std::int64_t row = cell(body.position.z);
    float deepest = 0;
    for (std::int64_t x = column - 1; x <= column + 1; ++x) {
      for (std::int64_t z = row - 1; z <= row + 1; ++z) {
        // Nothing is deeper than 1, which keeps a pile on one spot from costing its square.
        for (auto i = newest_[bucket(x, z)]; i != none && deepest < 1; i = entries_[i].older) {
          if (i != self) deepest = std::max(deepest, overlap(body, entries_[i].body));
        }
      }
    }
    return deepest;
  }

 private:
  static constexpr std::uint32_t none = 0xffffffff;
  /// Keeps the number of any cell within 64 bits.
  static constexpr double smallest_cell = 1e-6;

  struct Entry {
    Body body;
    std::uint32_t older = none;  ///< The next in its bucket.
  };

  static float overlap(const Body& a, const Body& b) {
    const float rise = b.position.y - a.position.y;
    if (rise >= a.height || -rise >= b.height) return 0;
    const float x = b.position.x - a.position.x;
    const float z = b.position.z - a.position.z;
    return 1 - std::sqrt(x * x + z * z) / (a.radius + b.radius);
  }

  std::int64_t cell(float coordinate) const {
    return static_cast<std::int64_t>(std::floor(coordinate / cell_size_));
  }
  /// Cells that follow each other along z have buckets that do, which is kind to the cache.
  std::size_t bucket(std::int64_t x, std::int64_t z) const {
    constexpr std::size_t scatter = 2'654'435'761;
    return (static_cast<std::size_t>(x) * scatter + static_cast<std::size_t>(z)) &
           (newest_.size() - 1);
  }

  double cell_size_;
  std::vector<std::uint32_t> newest_;
  std::vector<Entry> entries_;
};

}  // namespace throng::io
