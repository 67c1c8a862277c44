// What the orders with a target share: keeping the agent's goal on that target.
#pragma once

#include "crowd/orders/order_kind.hpp"

namespace throng::sim {

struct Pursuit {
  Status check() const;
  OrderTerms terms() const { return {.route = {.stop_distance = reach}, .ends_on_arrival = false}; }
  void begin(Orders& orders, HotAgent& agent, nav::Place goal) const;

  AgentId target;
  float reach = 0;  ///< Between the two centres. It grows if the two would touch further apart.
};

/// The distance between the centres of two that touch, within what an order may hold.
float touching_distance(const HotAgent& agent, const HotAgent& other);

/// Whether the agent pursues one who moves too fast for it to come to rest.
bool has_running_target(const Orders& orders, const HotAgent& agent);

/// Whether a pursuer that has come to rest is out of reach, because the front ring is full.
bool waits_behind_ring(const Orders& orders, const HotAgent& agent);

/// Ends the pursuits whose target has gone or whose leash has run out, and moves the others' goals.
/// Those of one target are a pack, served together.
void follow_targets(Orders& orders);

}  // namespace throng::sim
