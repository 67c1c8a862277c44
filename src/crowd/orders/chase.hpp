// The order to chase another agent. rings.cpp finds the slots of those who surround it.
#pragma once

#include "crowd/orders/pursuit.hpp"

namespace throng::sim {

struct Pursuer;

struct Chase : Pursuit {
  template <class Visit>
  void fields(Visit& visit) {
    visit(target, reach, max_length, arc, arc_direction, leash, post, surround, partial,
          ends_on_arrival);
  }
  Status check() const;
  OrderTerms terms() const {
    return {.route = {.stop_distance = reach},
            .max_length = max_length,
            .partial = partial,
            .ends_on_arrival = ends_on_arrival};
  }

  /// Whether the walk back to the post is longer than the leash. It searches only now and then.
  bool has_slipped_leash(Orders& orders, const HotAgent& agent, Pursuer& pursuer) const;

  float max_length = 0;
  float arc = 0;       ///< Radians. 0 means the whole ring.
  Vec2 arc_direction;  ///< A unit vector, or zero for the side that the pack comes from.
  float leash = 0;
  Vec3 post;
  bool surround = true;
  bool partial = true;
  bool ends_on_arrival = false;
};

}  // namespace throng::sim
