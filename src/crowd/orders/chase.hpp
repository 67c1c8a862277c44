// The order to get within reach of another agent, and to stay there.
#pragma once

#include "crowd/orders/attack.hpp"

namespace throng::sim {

struct Chase : Attack {
  template <class Visit>
  void fields(Visit& visit) {
    visit(target, reach, max_length, arc, arc_direction, leash.length, leash.post, surround,
          partial, ends_on_arrival, leash.goes_home, told_in_reach);
  }
  Status check() const;
  OrderTerms terms() const {
    return {.route = {.stop_distance = reach, .order_stops = 1},
            .max_length = max_length,
            .partial = partial,
            .ends_on_arrival = ends_on_arrival};
  }
  Band band(const HotAgent& agent, const HotAgent& other) const;
  bool is_clear(Orders& orders, const HotAgent& agent, const HotAgent& other) const;

  float reach = 0;
  float max_length = 0;
  float arc = 0;       ///< Radians. 0 means the whole ring.
  Vec2 arc_direction;  ///< A unit vector, or zero for the side that the pack comes from.
  bool surround = true;
  bool partial = true;
  bool ends_on_arrival = false;
};

}  // namespace throng::sim
