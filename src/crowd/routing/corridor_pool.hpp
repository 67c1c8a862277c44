// One array that holds every agent's corridor, so that a new path seldom allocates.
//
// A corridor that outgrows its block gets a new one at the end. Once enough lies unused, all are
// moved together.
#pragma once

#include "nav/funnel.hpp"

namespace throng::sim {

struct Route;

struct CorridorSpan {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;
};

class CorridorPool {
 public:
  /// Parallel phases may lengthen a corridor only within its capacity, so this much is kept free.
  static constexpr std::uint32_t slack = 4;

  explicit CorridorPool(const Allocator& memory) : polys_(memory) {}

  nav::Corridor view(const CorridorSpan& span) const {
    return {polys_.data() + span.first, span.size};
  }
  nav::PolyIndex* data(const CorridorSpan& span) { return polys_.data() + span.first; }

  /// Whether the routes' blocks lie in it without overlapping, and its count of them is right.
  bool is_shared_out(std::span<const Route> routes) const;

  /// Makes room for `size` polygons and the slack, and keeps those that it holds.
  void reserve(CorridorSpan& span, std::uint32_t size);
  /// `polys` must not lie in the pool.
  void assign(CorridorSpan& span, nav::Corridor polys);
  void release(CorridorSpan& span);
  /// Closes the gaps between the routes' corridors, if that is worth it. No view outlasts this.
  void tidy(std::span<Route> routes);
  /// Sets memory aside for the usual corridors of this many agents.
  void expect(std::uint32_t agents);

  template <class Archive>
  void archive(Archive& archive) {
    archive(polys_, in_use_);
  }

 private:
  Array<nav::PolyIndex> polys_;
  std::uint32_t in_use_ = 0;  ///< The sum of the capacities.
};

}  // namespace throng::sim
