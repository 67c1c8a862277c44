// A member's part of `move_group` with `keep_formation`.
#pragma once

#include "crowd/orders/move.hpp"

namespace throng::sim {

struct Formation : Move {
  template <class Visit>
  void fields(Visit& visit) {
    visit(goal, max_length, width, partial, offset);
  }
  Status check() const;
  OrderTerms terms() const;

  /// The member's slot beside the end of the group's path, or as far toward it as the floor goes.
  nav::Place slot_near(const Orders& orders, const HotAgent& agent, nav::Place end) const;

  Vec2 offset;  ///< From the group's centre.
};

}  // namespace throng::sim
