#include "crowd/orders/hold_velocity.hpp"

#include "crowd/orders/intent.hpp"

namespace throng::sim {

Status HoldVelocity::check() const { return Check().point("velocity", velocity).status(); }

void HoldVelocity::begin(Orders& orders, HotAgent& agent, nav::Place /*goal*/) const {
  begin_without_path(orders, agent);
}

void begin_without_path(Orders& orders, HotAgent& agent) {
  orders.store.change_state(agent, Transition::set_off);
  orders.store.set_drive(agent, Drive::velocity);
  agent.corner.margin = 0;
  agent.corner.run_on = 0;
  show_held_velocity(orders, agent);
}

}  // namespace throng::sim
