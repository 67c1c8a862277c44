// One array that holds every agent's corridor, so that a new path seldom allocates.
#pragma once

#include <array>

#include "nav/funnel.hpp"

namespace throng::sim {

struct CorridorSpan {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;  ///< 0, or a power of two.
};

class CorridorPool {
 public:
  /// Parallel phases may lengthen a corridor only within its capacity, so this much is kept free.
  static constexpr std::uint32_t slack = 4;

  explicit CorridorPool(const Allocator& memory) : polys_(memory) { free_.fill(none); }

  nav::Corridor view(const CorridorSpan& span) const {
    return {polys_.data() + span.first, span.size};
  }
  nav::PolyIndex* data(const CorridorSpan& span) { return polys_.data() + span.first; }

  bool holds(const CorridorSpan& span) const {
    return span.size <= span.capacity && std::size_t{span.first} + span.capacity <= polys_.size();
  }

  /// Whether these spans, which it holds, and its free blocks cover it without overlapping.
  bool is_shared_out(std::vector<CorridorSpan> spans) const;

  /// Makes room for `size` polygons and the slack, and keeps those that it holds.
  void reserve(CorridorSpan& span, std::uint32_t size);
  /// `polys` must not lie in the pool.
  void assign(CorridorSpan& span, nav::Corridor polys);
  void release(CorridorSpan& span);
  /// Sets memory aside for the usual corridors of this many agents.
  void expect(std::uint32_t agents);

  template <class Archive>
  void archive(Archive& archive) {
    archive(polys_, free_);
  }

 private:
  Array<nav::PolyIndex> polys_;
  /// The first free block of each capacity. A free block starts with the next one's place.
  std::array<std::uint32_t, 32> free_{};
};

}  // namespace throng::sim
