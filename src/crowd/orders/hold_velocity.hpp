// The order to walk at a given velocity.
#pragma once

#include "crowd/orders/order_kind.hpp"

namespace throng::sim {

struct HoldVelocity {
  template <class Visit>
  void fields(Visit& visit) {
    visit(velocity);
  }
  Status check() const;
  OrderTerms terms() const { return {.velocity = flat(velocity)}; }
  void begin(Orders& orders, HotAgent& agent, nav::Place goal) const;

  Vec3 velocity;
};

/// Sets an agent going under any order whose terms give a velocity.
void begin_without_path(Orders& orders, HotAgent& agent);

}  // namespace throng::sim
