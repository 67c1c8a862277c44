// The order to keep a slot behind a leader.
#pragma once

#include "crowd/orders/pursuit.hpp"

namespace throng::sim {

struct Follow : Pursuit {
  template <class Visit>
  void fields(Visit& visit) {
    visit(target, behind, right);
  }
  Status check() const;
  OrderTerms terms() const { return {.ends_on_arrival = false}; }

  /// The slot in the leader's frame: x ahead and z to the right. A follower with no offset of its
  /// own takes the next slot in the rows, which `in_rows` counts.
  Vec2 offset_behind(const HotAgent& agent, const HotAgent& leader, std::uint32_t& in_rows) const;

  float behind = 0;
  float right = 0;
};

}  // namespace throng::sim
