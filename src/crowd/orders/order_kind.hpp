// What the kinds of order share.
//
// A kind of order is a struct in a file of its own, listed in order.hpp. It holds what the host
// asked for, in world coordinates, and has these members:
//
//   fields(visit)               lists what snapshots store (base/record.hpp)
//   check()                     refuses bad values, as from a damaged snapshot
//   terms()                     says what the order asks of the agent's route
//   begin(orders, agent, goal)  sets an agent on the floor going; `goal` may be empty
//
// One that derives from `Move` has a fixed goal, and one that derives from `Pursuit` a target. One
// that steers by the influence map also has `lead` (tactics.hpp). A member named `layer` is
// translated when the agent goes to another crowd. `fields` lists inherited members too.
#pragma once

#include <optional>

#include "crowd/routing/route.hpp"
#include "crowd/store/agent.hpp"

namespace throng::sim {

class Orders;
struct Tactic;

struct OrderTerms {
  RouteTerms route;
  float max_length = 0;  ///< Of its path. 0 means no limit.
  bool partial = true;   ///< A path that ends short of the goal will do.
  bool ends_on_arrival = true;
  std::optional<Vec2> velocity;  ///< For an order that has no path.
};

/// What an agent has while it has no order.
struct NoOrder {
  template <class Visit>
  void fields(Visit& /*visit*/) {}
  Status check() const;
  OrderTerms terms() const { return {}; }
  void begin(Orders& orders, HotAgent& agent, nav::Place goal) const;
};

}  // namespace throng::sim
