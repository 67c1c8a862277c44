// The order to walk to a point: `move_to`, a leg of `follow_route`, or a member's part of
// `move_group`.
#pragma once

#include "crowd/orders/order_kind.hpp"

namespace throng::sim {

struct Move {
  template <class Visit>
  void fields(Visit& visit) {
    visit(goal, stop_distance, pass_distance, max_length, width, partial);
  }
  Status check() const;
  OrderTerms terms() const { return {{stop_distance, pass_distance, width}, max_length, partial}; }
  void begin(Orders& orders, HotAgent& agent, nav::Place place) const;

  Vec3 goal;
  float stop_distance = 0;
  float pass_distance = 0;  ///< Above zero for a leg that ends without stopping.
  float max_length = 0;
  float width = 0;  ///< The gap that the group's largest needs.
  bool partial = true;
};

/// The floor for a point in the mesh's coordinates. If none is in reach, that is the nearest floor
/// that is joined to the agent's, however far away.
nav::Place find_goal(const Orders& orders, const HotAgent& agent, Vec3 point);

/// Whether the agent was sent where there is now no floor, and makes for the nearest instead.
bool has_lost_goal(const Orders& orders, const HotAgent& agent);

/// Whether there is now floor that lies nearer to where the agent was sent than its goal does.
bool goal_has_moved(const Orders& orders, const HotAgent& agent);

/// Under a `Move`, an oversize agent stops where it fits.
void choose_slot(Orders& orders, HotAgent& agent);

}  // namespace throng::sim
