// The lane of one member of a formation, and where it lies on the floor. The march has a track.
#pragma once

#include "crowd/orders/orders.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

inline bool is_clear(const nav::Ray& ray) { return ray.reached() && ray.cost < huge; }

class Lane {
 public:
  Lane(Orders& orders, const March& march, const HotAgent& agent)
      : orders_(orders),
        mesh_(orders.mesh),
        march_(march),
        agent_(agent),
        own_(orders.marchers[agent.handle]),
        offset_(march.seats[own_.seat].offset) {}

  LanePoint at(float station) const { return march_.lane(offset_, station); }
  /// How far ahead the member's goal lies, if the lane is this far to the side of the track.
  float lookahead(float aside) const;

  /// Ground that costs far more than that at the start is no part of any lane.
  nav::Ray walk(nav::Place from, Vec2 to, nav::Trail* trail = nullptr) const;
  bool is_dangerous(nav::Place from, nav::Place to) const;

  /// The first point of it, from some way ahead, that can be walked to from the path. If there is
  /// none for long, it is a point between the two. It notes in the `Marcher` which that is.
  nav::Place choose_goal();
  /// Finds where the member will stand, and has it choose a new goal at its next look.
  void find_last_slot();

 private:
  nav::Place last_slot() const;
  nav::Place squeezed(const LanePoint& point) const;

  Orders& orders_;
  const nav::Mesh& mesh_;
  const March& march_;
  const HotAgent& agent_;
  Marcher& own_;
  Vec2 offset_;
};

}  // namespace throng::sim
