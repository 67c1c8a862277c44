#include "crowd/orders/reach.hpp"

#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/tactics.hpp"

namespace throng::sim {

namespace {

// The host hears that the target has left once it is this many radii out of reach, or has been out
// for this many seconds.
constexpr float leaving_margin = 0.5F;
constexpr float leaving_time = 0.5F;
// An attacker follows once this share of its target's speed leads away from it, and stops below the
// second. Nobody follows one who comes on or goes around, so those who chase each other stand.
constexpr float receding_share = 0.2F;
constexpr float passing_share = 0.05F;
// In radii: how far short of its distance it may stop, and how far beside its slot's bearing.
constexpr float radial_tolerance = 0.05F;
constexpr float side_tolerance = 0.25F;
// It is on its side within this many radians of its arc.
constexpr float arc_tolerance = 0.3F;

template <class Result, class Visit>
Result visit_attack(const Order& order, Visit visit) {
  if (const Chase* chase = std::get_if<Chase>(&order.kind)) return visit(*chase);
  return visit(*std::get_if<Engage>(&order.kind));
}

/// An attacker and its target, in one step.
class Fight {
 public:
  Fight(Orders& orders, HotAgent& agent, const HotAgent& target, Pursuer& pursuer)
      : orders_(orders),
        store_(orders.store),
        agent_(agent),
        target_(target),
        pursuer_(pursuer),
        order_(orders.queues.current(agent.handle)),
        band_(band_of(order_, agent, target)),
        apart_(distance(agent.place.at, target.place.at)),
        receding_(dot(target.velocity, unit_or(target.place.at - agent.place.at, {}))) {}

  void be_in_reach() {
    store_.change_state(agent_, Transition::arrived);
    if (order_.terms().ends_on_arrival) {
      drop_path(orders_, agent_);
      face_target(orders_, agent_, target_);
      return end_order(orders_, agent_, EventType::arrived);
    }
    if (agent_.drive == Drive::path) {
      if (may_stop()) stand_still(orders_, agent_, target_);
    } else if (!is_led(orders_, agent_) && has_corridor() && must_follow()) {
      store_.set_drive(agent_, Drive::path);
    }
    bool& told = order_.as<Attack>()->told_in_reach;
    if (store_.clock.ends_call() && !std::exchange(told, true)) {
      store_.report(agent_, EventType::entered_reach);
    }
    // A moment within reach that the host cannot see does not count.
    if (store_.clock.ends_call() || !told) pursuer_.out_for = told ? 0 : huge;
  }

  void fall_out() {
    if (!agent_.on_floor() || store_.state(agent_) != AgentState::arrived) return;
    const bool led = is_led(orders_, agent_);
    store_.change_state(agent_,
                        led || has_corridor() ? Transition::set_off : Transition::needs_path);
    if (!has_corridor()) {
      orders_.routing.request_path(agent_);
    } else if (!led && agent_.drive != Drive::path) {
      store_.set_drive(agent_, Drive::path);
    }
  }

  void tell_of_leaving(float seconds) {
    pursuer_.out_for += seconds;
    const float beyond = std::max(apart_ - band_.farthest, band_.nearest - apart_);
    if (!store_.clock.ends_call() ||
        (beyond <= leaving_margin * agent_.radius && pursuer_.out_for < leaving_time)) {
      return;
    }
    pursuer_.out_for = huge;
    order_.as<Attack>()->told_in_reach = false;
    store_.report(agent_, EventType::left_reach);
  }

 private:
  bool has_corridor() const { return orders_.routing.route(agent_).has_corridor(); }

  /// Whether one who stands within reach has to set off, in order to stay so.
  bool must_follow() const {
    return travels(target_) && receding_ > receding_share * length(target_.velocity) &&
           apart_ + square(receding_) / (2 * agent_.acceleration) > band_.hold;
  }

  bool may_stop() const {
    if (!is_on_its_side(order_, agent_, target_)) return false;
    const bool is_close = apart_ <= band_.hold + radial_tolerance * agent_.radius;
    if (travels(target_)) return is_close && receding_ < passing_share * length(target_.velocity);
    if (pursuer_.slot == none) return is_close;
    if (pursuer_.makes_room != 0) return false;
    if (pursuer_.is_to_wait()) return is_close;
    // It does not turn back for a slot that it has come past.
    const Vec2 out = agent_.place.at - target_.place.at;
    const Vec2 bearing = unit_or(pursuer_.offset, {});
    return dot(out, bearing) > 0 && dot(out, agent_.velocity) <= 0 &&
           std::fabs(cross(out, bearing)) < side_tolerance * agent_.radius &&
           apart_ <= length(pursuer_.offset) + radial_tolerance * agent_.radius;
  }

  Orders& orders_;
  Store& store_;
  HotAgent& agent_;
  const HotAgent& target_;
  Pursuer& pursuer_;
  Order& order_;
  Band band_;
  float apart_;
  float receding_;  ///< The target's speed away from the agent.
};

}  // namespace

Band band_of(const Order& order, const HotAgent& agent, const HotAgent& target) {
  return visit_attack<Band>(order, [&](const auto& kind) { return kind.band(agent, target); });
}

bool is_in_reach(Orders& orders, const HotAgent& agent, const HotAgent& target) {
  if (!agent.on_floor() || !target.on_floor()) return false;
  return visit_attack<bool>(orders.current(agent), [&](const auto& kind) {
    const Band band = kind.band(agent, target);
    const float apart = distance(agent.place.at, target.place.at);
    return apart >= band.nearest && apart <= band.farthest && kind.is_clear(orders, agent, target);
  });
}

bool is_in_reach_from(Orders& orders, const HotAgent& agent, nav::Place place) {
  const Store& store = orders.store;
  const AgentId target = store.cold_of(agent).target;
  return store.contains(target) &&
         is_in_reach(orders, standing_at(orders.mesh, agent, place), store.agent(target.index));
}

bool is_on_its_side(const Order& order, const HotAgent& agent, const HotAgent& target) {
  const Chase* chase = std::get_if<Chase>(&order.kind);
  if (chase == nullptr || !chase->surround || chase->arc == 0 || chase->arc_direction == Vec2{}) {
    return true;
  }
  return is_within_arc(unit_or(agent.place.at - target.place.at, chase->arc_direction),
                       chase->arc_direction, chase->arc + 2 * arc_tolerance);
}

void stay_if_in_reach(Orders& orders, const HotAgent& agent, Pursuer& pursuer) {
  const HotAgent& target = orders.store.agent(pursuer.target.index);
  pursuer.in_reach = is_in_reach(orders, agent, target) ? 1 : 0;
  if (pursuer.in_reach != 0) orders.store.change_state(agent, Transition::arrived);
}

void check_reach(Orders& orders, float seconds) {
  Store& store = orders.store;
  AgentId known;
  const HotAgent* target = nullptr;
  // An order that ends may begin another pursuit, which joins the list.
  for (std::uint32_t k = 0; k < orders.pursuers.size(); ++k) {
    Pursuer& pursuer = orders.pursuers.all()[k];
    prefetch_pursuer(orders, k + 8);
    if (pursuer.order == 0 || !pursuer.attacks()) continue;
    if (std::exchange(known, pursuer.target) != pursuer.target) {
      target = store.contains(known) ? &store.agent(known.index) : nullptr;
    }
    if (target == nullptr) continue;
    HotAgent& agent = store.agent(pursuer.handle);
    const float widest = 1.001F * std::max(pursuer.reach, least_reach(agent, *target));
    const bool is_in = length_squared(agent.place.at - target->place.at) <= square(widest) &&
                       is_in_reach(orders, agent, *target);
    const bool was_in = std::exchange(pursuer.in_reach, is_in ? 1 : 0) != 0;
    if (!is_in && !was_in && pursuer.out_for == huge) continue;

    Fight fight(orders, agent, *target, pursuer);
    if (is_in) {
      fight.be_in_reach();
      continue;
    }
    if (was_in) fight.fall_out();
    if (pursuer.out_for != huge) fight.tell_of_leaving(seconds);
  }
}

}  // namespace throng::sim
