// The order to keep within a band of range from a target.
#pragma once

#include "crowd/orders/attack.hpp"

namespace throng::sim {

/// It closes in and holds its ground like a chaser. It backs off by the map.
struct Engage : Attack {
  template <class Visit>
  void fields(Visit& visit) {
    visit(target, min_range, max_range, needs_sight, leash.length, leash.post, leash.goes_home,
          told_in_reach);
  }
  Status check() const;
  OrderTerms terms() const { return {.ends_on_arrival = false}; }
  Band band(const HotAgent& agent, const HotAgent& other) const;
  bool is_clear(Orders& orders, const HotAgent& agent, const HotAgent& other) const;
  bool lead(Orders& orders, HotAgent& agent, Tactic& tactic) const;

  float min_range = 0;
  float max_range = 0;
  bool needs_sight = true;
};

}  // namespace throng::sim
