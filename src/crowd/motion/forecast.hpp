// Where those around a vehicle will be as it drives on, if they keep their velocities.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

class Forecast {
 public:
  Forecast(const Motion& motion, const HotAgent& agent, float range);

  // These two are for a straight piece of a plan, which begins after `travelled` of it.

  /// How much longer the piece counts as, for those whom it passes too near.
  float cost(Vec2 from, Vec2 to, float travelled) const;
  /// The speed at which to enter it. Some are met at a crawl.
  float speed_allowed(Vec2 from, Vec2 to, float travelled, float crawl) const;

  /// Whether anybody is within its turning radius.
  bool is_crowded() const { return is_crowded_; }

 private:
  struct Body {
    Vec2 at;
    Vec2 velocity;
    float radii = 0;       ///< Its own and the vehicle's.
    float weight = 0;      ///< What a unit of length through its middle costs.
    float from_focus = 0;  ///< The nearest count, to a point a little way in front of the vehicle.
    bool is_approached = false;  ///< The vehicle crawls up to it, and does not stop short.
  };
  using Bodies = SmallList<Body, 12>;  ///< Nearest first.

  static void keep_nearest(Bodies& bodies, const Body& body);
  /// Calls `visit(body, offset, seconds)` for the moment at which each is nearest on a piece,
  /// unless it stays far off.
  template <class Visit>
  void each_near_pass(Vec2 from, Vec2 to, float travelled, Visit visit) const;

  std::array<Bodies, 2> bodies_;  ///< Those who yield are second, so that they crowd no other out.
  float speed_;
  bool is_crowded_ = false;
};

}  // namespace throng::sim
