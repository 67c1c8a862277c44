// The highest layer: what each agent has been told to do. It acts on what the lower layers return.
#pragma once

#include "crowd/danger/danger.hpp"
#include "crowd/orders/march/march.hpp"
#include "crowd/orders/march/matching.hpp"
#include "crowd/orders/order_queues.hpp"
#include "crowd/orders/ring_scratch.hpp"

namespace throng::sim {

/// What an order that steers by the influence map remembers between steps.
struct Tactic {
  OrderId order = 0;
  AgentId agent;
  /// Cells a second: the fastest that those it keeps away from have lately been.
  float threat_speed = 0;
  std::uint32_t stance = 0;
};

struct OrdersData {
  explicit OrdersData(const Allocator& memory)
      : queues(memory),
        pursuers(memory),
        pauses(memory),
        tactics(memory),
        marches(memory),
        marchers(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(queues, last_id, pursuers, pauses, tactics, tactic_cursor, marches, marchers);
  }

  OrderQueues queues;
  OrderId last_id = 0;
  AgentTable<Pursuer> pursuers;  ///< Each step sorts them by target, and drops the ended ones.
  AgentTable<Pause> pauses;
  Array<Tactic> tactics;            ///< Sorted by order.
  std::uint32_t tactic_cursor = 0;  ///< Who is served first in the next step.
  Array<March> marches;             ///< Sorted by order.
  /// An entry counts while its agent has `flag::marches`, and for one that rests where it arrived.
  AgentTable<Marcher> marchers;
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

  void reset_agent(std::uint32_t handle) {
    queues.reset_agent(handle);
    pursuers.remove(handle);
    pauses.remove(handle);
    marchers.remove(handle);
  }

  const Order& current(const HotAgent& agent) const { return queues.current(agent.handle); }

  /// Passes the agent's current order down to the lower layers. Call it after any change to that.
  void publish(HotAgent& agent) {
    const Order& order = current(agent);
    const Pursuit* pursuit = order.as<Pursuit>();
    store.set_order(agent, order.id, pursuit != nullptr ? pursuit->target : AgentId{}, order.pace);
    if (pursuers.has(agent.handle) &&
        (pursuit == nullptr || pursuers[agent.handle].order != order.id)) {
      pursuers[agent.handle].order = 0;
    }
    if (marchers.has(agent.handle) && marchers[agent.handle].order != order.id) {
      agent.set(flag::marches, false);
    }
    routing.set_terms(agent, route_terms(agent));
  }
  /// What the current order asks of the route, and where the next one leads.
  RouteTerms route_terms(const HotAgent& agent) const;

  Store& store;
  Space& space;
  Motion& motion;
  Routing& routing;
  Traffic& traffic;
  Danger& danger;
  const nav::Mesh& mesh;

  // Scratch.
  Array<std::uint32_t> numbers{store.memory};
  Array<Numbered> places{store.memory};
  Array<Numbered> slots{store.memory};
  Array<March> spare_marches{store.memory};  ///< They have ended, and keep their memory.
  RingScratch rings{store.memory};
};

}  // namespace throng::sim
