#include "crowd/orders/pursuit.hpp"

#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/reach.hpp"

namespace throng::sim {

namespace {

// One at rest turns to its target once the cosine of the angle between them is below this.
constexpr float facing_cosine = 0.999F;

}  // namespace

void Pursuit::begin(Orders& orders, HotAgent& agent, nav::Place /*goal*/) const {
  const HotAgent& other = orders.store.agent(target.index);
  orders.routing.route(agent).goal =
      other.on_floor() ? other.place : find_goal(orders, agent, other.position());
  orders.routing.request_path(agent);
  Pursuer& pursuer = orders.pursuers[agent.handle];
  pursuer.anchor = nowhere;
  pursuer.vantage_in = 0;
  pursuer.makes_room = pursuer.has_vantage = 0;
  if (pursuer.attacks()) stay_if_in_reach(orders, agent, pursuer);
}

void prefetch_pursuer(const Orders& orders, std::uint32_t place) {
  if (place >= orders.pursuers.size()) return;
  const std::uint32_t handle = orders.pursuers.all()[place].handle;
  if (orders.store.is_used(handle)) prefetch(&orders.store.agent(handle));
}

void enlist(Orders& orders, const HotAgent& agent, const Pursuit& pursuit) {
  AgentTable<Pursuer>& pursuers = orders.pursuers;
  if (!pursuers.has(agent.handle) || pursuers[agent.handle].target != pursuit.target) {
    pursuers.put({.handle = agent.handle, .target = pursuit.target});
  }
  Pursuer& pursuer = pursuers[agent.handle];
  const Order& order = orders.current(agent);
  const Attack* attack = order.as<Attack>();
  pursuer.order = order.id;
  pursuer.reach = attack != nullptr
                      ? band_of(order, agent, orders.store.agent(pursuit.target.index)).farthest
                      : 0;
  pursuer.out_for = attack != nullptr && attack->told_in_reach ? 0 : huge;
  pursuer.slack = attack != nullptr && attack->leash.length > 0 ? 0 : huge;
  if (attack == nullptr) pursuer.in_reach = 0;
}

void reach_slot(Orders& orders, HotAgent& agent) {
  Store& store = orders.store;
  const Pursuer& pursuer = orders.pursuers[agent.handle];
  if (!store.contains(pursuer.target)) return;
  const HotAgent& target = store.agent(pursuer.target.index);
  const Order& order = orders.current(agent);
  const Route& route = orders.routing.route(agent);
  if (route.is_whole() && travels(target)) return;

  if (pursuer.attacks() && is_in_reach(orders, agent, target)) {
    stand_still(orders, agent, target);
    return;
  }
  if (!route.is_whole()) {
    note_nearest(orders, agent);
  } else if (pursuer.attacks()) {
    const bool has_place = route.has_slot() && !pursuer.is_to_wait() && target.on_floor();
    if (has_place && agent.stuck_time < slot_patience) return;
    store.change_state(agent, Transition::must_wait);
    store.set_cause(agent, {target.on_floor() ? Reason::crowd : Reason::no_way});
  } else {
    store.change_state(agent, Transition::arrived);
  }
  stand_still(orders, agent, target);
  if (!route.is_whole() && order.terms().ends_on_arrival) {
    orders.routing.route(agent).ticket = 0;
    end_order(orders, agent, EventType::nearest, store.cause(agent));
  }
}

void stand_still(Orders& orders, HotAgent& agent, const HotAgent& target) {
  orders.traffic.release(agent);
  PathOverrides::end(agent, flag::around_blocker);
  come_to_rest(orders, agent);
  orders.pursuers[agent.handle].makes_room = 0;
  face_target(orders, agent, target);
}

void face_target(Orders& orders, HotAgent& agent, const HotAgent& target) {
  if (agent.has(flag::knocked)) return;
  Vec2& face = orders.store.cold_of(agent).face;
  const Vec2 look = orders.pursuers[agent.handle].attacks()
                        ? unit_or(target.place.at - agent.place.at, face)
                        : target.facing;
  if (dot(look, face) >= facing_cosine) return;
  face = look;
  agent.awake_steps = waking_steps;
}

}  // namespace throng::sim
