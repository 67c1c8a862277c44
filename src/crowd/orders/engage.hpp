// The order to keep within a band of range from a target.
#pragma once

#include "crowd/orders/pursuit.hpp"

namespace throng::sim {

/// It closes in as a pursuit. Within the band it holds its place or backs off, by the map.
struct Engage : Pursuit {
  template <class Visit>
  void fields(Visit& visit) {
    visit(target, reach, min_range, max_range, needs_sight);
  }
  Status check() const;
  bool lead(Orders& orders, HotAgent& agent, Tactic& tactic) const;

  float min_range = 0;
  float max_range = 0;
  bool needs_sight = true;
};

}  // namespace throng::sim
