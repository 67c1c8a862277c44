#include "crowd/orders/pursuit.hpp"

#include <tuple>

#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/rings.hpp"
#include "crowd/routing/arrival.hpp"
#include "crowd/routing/mend.hpp"

namespace throng::sim {

namespace {

// Seconds between the turns of a pack.
constexpr float pack_period = 0.1F;
// A corridor that only ever grows follows every loop that the target runs. After this many turns a
// pack asks for new paths together, and so shares one search.
constexpr std::uint64_t turns_between_replans = 10;
// A target runs if it goes more than this many of its radii a second.
constexpr float running_speed = 0.5F;
// A pursuer that had arrived has fallen behind when it is this many radii beyond its stopping
// place.
constexpr float lagging_distance = 3;
// One at rest turns to its target once the cosine of the angle between them is below this.
constexpr float facing_cosine = 0.999F;

using Pack = std::span<Pursuer>;

bool is_running(const HotAgent& target) {
  return length_squared(target.velocity) > square(running_speed * target.radius);
}

bool is_current(const Orders& orders, const Pursuer& pursuer) {
  return orders.store.cold[pursuer.handle].order == pursuer.order;
}

/// Drops those whose order has ended, and puts each pack together.
void sort_into_packs(Orders& orders) {
  Array<Pursuer>& pursuers = orders.pursuers;
  std::erase_if(pursuers, [&](const Pursuer& one) { return !is_current(orders, one); });
  // An order that is taken up again is listed twice. The older entry knows its slot.
  const auto key = [](const Pursuer& one) {
    return std::tuple(one.target, one.handle, one.slot, one.turn == Vec2{}, -one.slack);
  };
  if (!std::ranges::is_sorted(pursuers, {}, key)) std::ranges::sort(pursuers, {}, key);
  const auto same = [](const Pursuer& a, const Pursuer& b) { return a.handle == b.handle; };
  pursuers.erase(std::unique(pursuers.begin(), pursuers.end(), same), pursuers.end());
}

/// It aims ahead of a running target by the distance in which it would otherwise brake. `is_clear`
/// says that the floor is known to lead from the target to the offset.
Vec2 slot_at(const Orders& orders, const HotAgent& agent, const HotAgent& target, Vec2 offset,
             bool is_clear) {
  if (is_running(target)) {
    const float lead = length(target.velocity) / (2 * planned_braking(agent)) + pack_period;
    offset += target.velocity * lead;
  } else if (is_clear) {
    return target.place.at + offset;
  }
  const Vec2 slot = target.place.at + offset;
  if (length_squared(offset) < square(target.edge_distance)) return slot;
  return nav::raycast(orders.mesh, orders.space.rules(agent), target.place, slot).end.at;
}

void aim_at_target(Orders& orders, HotAgent& agent, const HotAgent& target, Vec2 slot) {
  Routing& routing = orders.routing;
  Route& route = routing.route(agent);
  if (const float touching = touching_distance(agent, target);
      route.terms.stop_distance < touching) {
    orders.queues.current(agent.handle).as<Pursuit>()->reach = touching;
    orders.publish(agent);
  }
  if (target.place != route.goal && route.is_whole()) move_goal(routing, agent, target.place);
  route.goal = target.place;
  if (!route.is_whole()) slot = nowhere;
  if (distance(slot, route.slot) > agent.radius) route.rest_distance = 0;
  routing.set_slot(agent, slot);
}

void keep_up(Orders& orders, HotAgent& agent, const HotAgent& target) {
  Store& store = orders.store;
  const Route& route = orders.routing.route(agent);
  const float allowed = route.stop_distance() + lagging_distance * agent.radius;
  if (agent.drive == Drive::path && distance(agent.place.at, route.stop_point()) > allowed) {
    store.change_state(agent, Transition::fell_behind);
  }
  if (is_displaced(orders.routing, agent)) {
    store.change_state(agent, Transition::set_off);
    store.set_drive(agent, Drive::path);
  } else if (agent.drive == Drive::coast && !agent.has(flag::knocked) && route.has_corridor()) {
    Vec2& face = store.cold_of(agent).face;
    const bool follows = orders.current(agent).as<Follow>() != nullptr;
    const Vec2 look = follows ? target.facing : unit_or(target.place.at - agent.place.at, face);
    if (dot(look, face) < facing_cosine) {
      face = look;
      agent.awake_steps = waking_steps;
    }
  }
}

void serve_pack(Orders& orders, Pack pack) {
  const Clock& clock = orders.store.clock;
  const HotAgent& target = orders.store.agent(pack.front().target);
  const float shift = Random(target.handle).next();
  if (!target.on_floor() || !clock.is_due(pack_period, shift)) return;
  assign_ring_slots(orders, target, pack);
  const auto turn = static_cast<std::uint64_t>((clock.time + clock.dt) / pack_period + shift);
  const bool replans = turn % turns_between_replans == target.handle % turns_between_replans;
  std::uint32_t in_rows = 0;
  for (const Pursuer& pursuer : pack) {
    HotAgent& agent = orders.store.agent(pursuer.handle);
    const Order& order = orders.current(agent);
    Vec2 slot = nowhere;
    if (const Follow* follow = order.as<Follow>()) {
      const Vec2 offset = follow->offset_behind(agent, target, in_rows);
      slot = slot_at(orders, agent, target, rotate(target.facing, offset), false);
    } else if (pursuer.slot != none) {
      slot = slot_at(orders, agent, target, rotate(pursuer.turn, pursuer.offset), true);
    }
    if (!agent.on_floor()) continue;
    aim_at_target(orders, agent, target, slot);
    const Route& route = orders.routing.route(agent);
    if (replans && (route.strays != 0 || !route.is_whole() || order.terms().max_length > 0)) {
      orders.routing.request_path(agent);
    }
    keep_up(orders, agent, target);
  }
}

}  // namespace

Status Pursuit::check() const { return Check().not_negative("reach", reach).status(); }

void Pursuit::begin(Orders& orders, HotAgent& agent, nav::Place /*goal*/) const {
  const HotAgent& other = orders.store.agent(target.index);
  orders.routing.route(agent).goal =
      other.on_floor() ? other.place : find_goal(orders, agent, other.position());
  orders.routing.request_path(agent);
}

float touching_distance(const HotAgent& agent, const HotAgent& other) {
  return tame(agent.radius + other.radius);
}

bool has_running_target(const Orders& orders, const HotAgent& agent) {
  const AgentId target = orders.store.cold_of(agent).target;
  return orders.store.contains(target) && is_running(orders.store.agent(target.index));
}

bool waits_behind_ring(const Orders& orders, const HotAgent& agent) {
  const Order& order = orders.current(agent);
  const Pursuit* pursuit = order.as<Pursuit>();
  if (pursuit == nullptr || order.as<Follow>() != nullptr) return false;
  return orders.store.contains(pursuit->target) &&
         distance(agent.place.at, orders.store.agent(pursuit->target.index).place.at) >=
             pursuit->reach + agent.radius;
}

void follow_targets(Orders& orders) {
  Array<Pursuer>& pursuers = orders.pursuers;
  // An order that ends may begin another pursuit, which joins the list.
  for (std::size_t k = 0; k < pursuers.size(); ++k) {
    if (!is_current(orders, pursuers[k])) continue;
    HotAgent& agent = orders.store.agent(pursuers[k].handle);
    const Chase* chase = std::get_if<Chase>(&orders.current(agent).kind);
    if (!orders.store.contains(orders.store.cold_of(agent).target)) {
      end_order(orders, agent, EventType::target_lost);
    } else if (chase != nullptr && chase->has_slipped_leash(orders, agent, pursuers[k])) {
      end_order(orders, agent, EventType::too_far, {Reason::leash});
    }
  }
  sort_into_packs(orders);
  for (auto first = pursuers.begin(); first != pursuers.end();) {
    const auto last = std::find_if(first, pursuers.end(),
                                   [&](const Pursuer& one) { return one.target != first->target; });
    serve_pack(orders, {first, last});
    first = last;
  }
}

}  // namespace throng::sim
