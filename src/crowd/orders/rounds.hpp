// The orders that go from goal to goal for as long as they last: `patrol` and `wander`.
#pragma once

#include "crowd/orders/move.hpp"

namespace throng::sim {

struct Round : Move {
  OrderTerms terms() const {
    OrderTerms own = Move::terms();
    own.route.repeats = 1;
    return own;
  }

  float pause = 0;  ///< Seconds for which it stands at this goal.
};

/// One leg. When that is done, it goes behind the order's other legs.
struct Patrol : Round {
  template <class Visit>
  void fields(Visit& visit) {
    visit(goal, pass_distance, pause);
  }
  Status check() const;
};

struct Wander : Round {
  template <class Visit>
  void fields(Visit& visit) {
    visit(goal, pause, centre, range, min_pause, max_pause, seed);
  }
  Status check() const;
  /// Draws the next goal and pause. The goal is a straight walk from a place within the range.
  nav::Place draw(const Orders& orders, const HotAgent& agent, nav::Place from);

  Vec3 centre;
  float range = 0;
  float min_pause = 0;
  float max_pause = 0;
  /// Each draw moves it on. As one number, its alignment would make every order larger.
  using Seed = std::array<std::uint32_t, 2>;
  Seed seed{};
};

/// An agent that stands between two legs. It has no padding.
struct Pause {
  OrderId order = 0;
  double until = 0;
  std::uint32_t handle = 0;
  std::uint32_t spare = 0;
};

/// The agent stands at the end of a leg of a `Round`, or has `failed` to get there.
void begin_pause(Orders& orders, const HotAgent& agent, bool failed);
/// Sets those whose pause is over off on their next leg.
void end_pauses(Orders& orders);

}  // namespace throng::sim
