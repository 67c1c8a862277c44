// The highest layer: what each agent has been told to do. It acts on what the lower layers return.
#pragma once

#include "crowd/danger/danger.hpp"
#include "crowd/orders/order_queues.hpp"

namespace throng::sim {

/// An agent whose current order is a `Pursuit`.
struct Pursuer {
  OrderId order = 0;
  std::uint32_t handle = 0;
  std::uint32_t target = 0;   ///< A handle.
  std::uint32_t slot = none;  ///< Names its slot in the rings.
  Vec2 offset;                ///< Of that slot from the target, before the pack's turn.
  Vec2 turn;                  ///< Its pack's: the direction of each ring's first slot.
  float slack = 0;            ///< How far it can walk before its leash must be measured again.
  Vec2 slack_from;            ///< Where it stood when `slack` was last reduced.
};

/// What an order that steers by the influence map remembers between steps.
struct Tactic {
  OrderId order = 0;
  AgentId agent;
  /// Cells a second: the fastest that those it keeps away from have lately been.
  float threat_speed = 0;
  std::uint32_t stance = 0;
};

struct RingSlot {
  std::uint32_t name = 0;
  Vec2 offset;
  bool taken = false;
};

struct OrdersData {
  explicit OrdersData(const Allocator& memory)
      : queues(memory), pursuers(memory), tactics(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(queues, last_id, pursuers, tactics, tactic_cursor);
  }

  OrderQueues queues;
  OrderId last_id = 0;
  Array<Pursuer> pursuers;
  Array<Tactic> tactics;            ///< Sorted by order.
  std::uint32_t tactic_cursor = 0;  ///< Who is served first in the next step.
};

class Orders : public OrdersData {
 public:
  explicit Orders(Danger& below)
      : OrdersData(below.store.memory),
        store(below.store),
        space(below.space),
        motion(below.routing.motion),
        routing(below.routing),
        traffic(below.traffic),
        danger(below),
        mesh(below.mesh) {}

  const Order& current(const HotAgent& agent) const { return queues.current(agent.handle); }

  /// Passes the agent's current order down to the lower layers. Call it after any change to that.
  void publish(HotAgent& agent) {
    const Order& order = current(agent);
    const OrderTerms terms = order.terms();
    const Pursuit* pursuit = order.as<Pursuit>();
    store.set_order(agent, order.id, pursuit != nullptr ? pursuit->target : AgentId{}, terms.pace);
    routing.route(agent).terms = route_terms(agent);
  }
  /// What the current order asks of the route, and where the next one leads.
  RouteTerms route_terms(const HotAgent& agent) const {
    RouteTerms terms = current(agent).terms().route;
    const Order* next = queues.next(agent.handle);
    if (next != nullptr && current(agent).as<Move>() != nullptr && next->as<Move>() != nullptr) {
      terms.next_goal = flat(mesh.to_local(next->as<Move>()->goal));
    }
    return terms;
  }

  Store& store;
  Space& space;
  Motion& motion;
  Routing& routing;
  Traffic& traffic;
  Danger& danger;
  const nav::Mesh& mesh;

  // Scratch.
  Array<std::uint32_t> numbers{store.memory};
  Array<RingSlot> ring_slots{store.memory};
};

}  // namespace throng::sim
