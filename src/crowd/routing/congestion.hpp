// Congestion costs: extra lengths on portals, which searches and shortcuts both pay.
//
// One with `seconds_left` marks a dead end among immovable agents, and lasts that long. The others
// come from jams, and fade.
#pragma once

#include "nav/mesh.hpp"

namespace throng::sim {

class Congestion {
 public:
  explicit Congestion(const Allocator& memory) : costs_(memory) {}

  /// Sorted by key, except between `add` and `merge`.
  std::span<const nav::CongestionCost> costs() const { return costs_; }

  /// Makes a portal's cost at least this.
  void raise(const nav::CongestionCost& cost);
  /// Lets some seconds pass, in which the costs of jams lose this share.
  void fade(float seconds, float share);
  void add(const nav::CongestionCost& cost) { costs_.push_back(cost); }
  /// Sums the entries of each portal, and drops those below `least`.
  void merge(float least);
  /// Keeps the costs of the portals between polygons that pass `is_kept(polygon)`.
  template <class IsKept>
  void keep_between(IsKept is_kept) {
    std::erase_if(costs_, [&](const nav::CongestionCost& cost) {
      return !is_kept(cost.one()) || !is_kept(cost.other());
    });
  }

  template <class Archive>
  void archive(Archive& archive) {
    archive(costs_);
  }

 private:
  Array<nav::CongestionCost> costs_;
};

}  // namespace throng::sim
