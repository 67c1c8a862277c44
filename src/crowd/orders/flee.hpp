// The order to keep away from a layer's sources.
#pragma once

#include "crowd/orders/order_kind.hpp"
#include "throng/influence.hpp"

namespace throng::sim {

struct Flee {
  template <class Visit>
  void fields(Visit& visit) {
    visit(layer, safe_distance);
  }
  Status check() const;
  OrderTerms terms() const { return {.velocity = Vec2{}}; }
  void begin(Orders& orders, HotAgent& agent, nav::Place goal) const;
  bool lead(Orders& orders, HotAgent& agent, Tactic& tactic) const;

  LayerId layer;
  float safe_distance = 0;
};

}  // namespace throng::sim
