#include "crowd/orders/packs.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/reach.hpp"
#include "crowd/orders/rings.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/orders/vantage.hpp"
#include "crowd/routing/arrival.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/space/neighbours.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Seconds between the turns of a pack. Most of a large one are far from the target, and in no hurry
// for a new slot, so it has every second turn.
constexpr float pack_period = 0.1F;
constexpr std::size_t large_pack = 32;
// A corridor that only ever grows follows every loop that the target runs. After this many turns a
// pack asks for new paths together, and so shares one search.
constexpr std::uint64_t turns_between_replans = 10;
// A follower has arrived within the first of these radii from its slot, and has fallen behind
// beyond the second.
constexpr float in_step_distance = 1;
constexpr float lagging_distance = 3;
// A target leaves once it has gone this many of its radii one way. A shorter move is a side step.
// While it stands, it keeps this share of that way in each turn.
constexpr float trail_length = 6;
constexpr float resting_trail_share = 0.8F;
// A target stands if it goes less than this many of a pursuer's radii in a turn.
constexpr float still_distance = 0.01F;
// A pack is crowded if one with a place in reach has been stuck for this many seconds, within this
// many radii of its reach.
constexpr float crowded_time = 0.5F;
constexpr float crowded_range = 6;

class Pack {
 public:
  Pack(Orders& orders, std::span<Pursuer> members)
      : orders_(orders),
        store_(orders.store),
        routing_(orders.routing),
        members_(members),
        target_(store_.agent(members.front().target.index)) {}

  void serve(float period, bool replans) {
    for (const Pursuer& pursuer : members_) {
      prefetch_whole(store_.agent(pursuer.handle));
      prefetch_whole(orders_.queues.current(pursuer.handle));
      prefetch_whole(routing_.routes[pursuer.handle]);
    }
    if (!travels(target_)) find_shut_out();
    const bool crowded = shut_out_ != nullptr;
    const bool has_settled = std::ranges::all_of(members_, [&](const Pursuer& one) {
      return !one.attacks() || (one.in_reach != 0 && store_.agent(one.handle).drive != Drive::path);
    });
    const Vec2 behind = drag_trail();
    if (crowded || has_settled) {
      for (Pursuer& pursuer : members_) pursuer.spreads = crowded ? 1 : 0;
    }
    assign_ring_slots(orders_, {target_, members_, behind, crowded});

    std::uint32_t in_rows = 0;
    bool may_search = true;
    for (Pursuer& pursuer : members_) {
      HotAgent& agent = store_.agent(pursuer.handle);
      const Order& order = orders_.current(agent);
      const Follow* follow = std::get_if<Follow>(&order.kind);
      const Vec2 offset =
          follow != nullptr ? follow->offset_behind(agent, target_, in_rows) : Vec2{};
      if (!agent.on_floor()) continue;

      nav::Place goal = target_.place;
      if (std::holds_alternative<Engage>(order.kind)) {
        pursuer.vantage_in = std::max(pursuer.vantage_in - period, 0.0F);
        if (may_search && look_for_vantage(orders_, pursuer, members_)) may_search = false;
        goal = follow_vantage(orders_, agent, pursuer);
      }
      aim(agent, pursuer, goal,
          follow != nullptr ? toward(agent, rotate(target_.facing, offset))
                            : slot_of(agent, pursuer, order));
      const Route& route = routing_.route(agent);
      if (replans && (route.strays != 0 || !route.is_whole() || order.terms().max_length > 0)) {
        routing_.request_path(agent);
      }
      if (replans && sees_opening(agent, pursuer)) routing_.route(agent).rest_distance = 0;
      keep_up(agent, pursuer, order);
    }
  }

 private:
  bool is_held_up(const HotAgent& agent, const Pursuer& pursuer, float seconds) const {
    return pursuer.attacks() && agent.stuck_time > seconds && agent.near_count != 0 &&
           distance(agent.place.at, target_.place.at) <
               pursuer.reach + crowded_range * agent.radius;
  }

  void find_shut_out() {
    for (const Pursuer& pursuer : members_) {
      if (pursuer.in_reach != 0 || pursuer.is_to_wait()) continue;
      const HotAgent& agent = store_.agent(pursuer.handle);
      if (is_held_up(agent, pursuer, crowded_time) &&
          (shut_out_ == nullptr || goes_before(agent, *shut_out_))) {
        shut_out_ = &agent;
      }
    }
  }

  /// One within reach moves up for any who is shut out, but leaves only for a greater one.
  bool must_make_room(const HotAgent& agent, const Pursuer& pursuer) const {
    return shut_out_ != nullptr && pursuer.slot != none &&
           (!pursuer.is_to_wait() || goes_before(*shut_out_, agent));
  }

  /// Whether one who has settled for less than its slot could now take a step toward that.
  bool sees_opening(const HotAgent& agent, const Pursuer& pursuer) const {
    if (agent.drive != Drive::coast || !pursuer.attacks() || pursuer.in_reach != 0 ||
        pursuer.is_to_wait())
      return false;
    const Vec2 step =
        limit_length(routing_.route(agent).stop_point() - agent.place.at, agent.radius);
    bool is_free = true;
    each_agent_at(orders_.space, agent, agent.position() + lift(step), -agent.radius / 4,
                  [&](const HotAgent& /*other*/) { is_free = false; });
    return is_free && routing_.route(agent).is_whole();
  }

  /// The unit direction from which a target that leaves has come, or else zero.
  Vec2 drag_trail() {
    const auto known =
        std::ranges::find_if(members_, [](const Pursuer& one) { return one.trail != nowhere; });
    const Vec2 rope = known != members_.end() ? known->trail - target_.place.at : Vec2{};
    const float longest = trail_length * target_.radius;
    const Vec2 kept = travels(target_) ? limit_length(rope, longest) : rope * resting_trail_share;
    for (Pursuer& pursuer : members_) pursuer.trail = target_.place.at + kept;
    return length(kept) > 0.99F * longest && travels(target_) ? unit_or(rope, {}) : Vec2{};
  }

  /// As far from the target toward an offset as the floor goes.
  Vec2 toward(const HotAgent& agent, Vec2 offset) const {
    const Vec2 slot = target_.place.at + offset;
    const Space& space = orders_.space;
    if (length(offset) + space.excess(agent.radius) < target_.edge_distance) return slot;
    return clear_of_walls(space, agent,
                          nav::raycast(orders_.mesh, space.rules(agent), target_.place, slot).end);
  }

  /// An attacker with no slot in the rings comes straight on, unless they are full.
  Vec2 slot_of(const HotAgent& agent, const Pursuer& pursuer, const Order& order) const {
    if (pursuer.slot != none) return target_.place.at + pursuer.offset;
    if (pursuer.is_in_rings() || pursuer.has_vantage != 0) return nowhere;
    const Vec2 out = agent.place.at - orders_.motion.start_of(target_);
    // Near enough, but hidden or on another floor: only its path helps.
    if (pursuer.in_reach == 0 && length(out) <= pursuer.reach) return nowhere;
    return toward(agent, unit_or(out, -target_.facing) * band_of(order, agent, target_).hold);
  }

  void aim(HotAgent& agent, Pursuer& pursuer, nav::Place goal, Vec2 slot) {
    Route& route = routing_.route(agent);
    const bool target_stands = distance(goal.at, route.goal.at) < still_distance * agent.radius;
    const bool sees_slot = agent.corner_stale == 0 && agent.corner.at == route.slot;
    if (goal != route.goal && route.is_whole()) move_goal(routing_, agent, goal);
    route.goal = goal;
    if (!route.is_whole()) {
      const bool is_cramped = agent.has(flag::oversize) && route.has_corridor();
      slot = is_cramped ? clear_of_walls(orders_.space, agent, route.end) : nowhere;
    }
    pursuer.anchor = route.is_whole() && pursuer.has_vantage == 0 ? target_.place.at : nowhere;
    const float shift = distance(slot, route.slot);
    // One who waits does not get up for another place to wait in, unless its target has moved.
    const bool waited = std::exchange(route.only_waits, pursuer.is_to_wait() ? 1 : 0) != 0;
    if (waited && pursuer.is_to_wait() && target_stands) {
      route.rest_distance = distance(agent.place.at, slot != nowhere ? slot : route.end.at);
    } else if (shift > agent.radius) {
      route.rest_distance = 0;
    }
    routing_.set_slot(agent, slot);
    // A slot that has hardly moved is still in sight, until the agent next looks for its corner.
    if (sees_slot && shift < 2 * agent.radius) {
      agent.corner.at = slot;
      agent.corner_stale = 0;
    }
  }

  void keep_up(HotAgent& agent, Pursuer& pursuer, const Order& order) {
    Route& route = routing_.route(agent);
    if (agent.drive == Drive::path && !pursuer.attacks() && route.is_whole()) {
      const float radii = distance(agent.place.at, route.stop_point()) / agent.radius;
      if (radii > lagging_distance) store_.change_state(agent, Transition::fell_behind);
      if (radii < in_step_distance) store_.change_state(agent, Transition::arrived);
    }
    if (agent.drive == Drive::path && is_held_up(agent, pursuer, slot_patience)) {
      agent.deferred |= deferred::at_goal;
    }
    if (agent.drive != Drive::coast) return;

    const bool holds = pursuer.in_reach != 0 && is_on_its_side(order, agent, target_) &&
                       !must_make_room(agent, pursuer);
    if (pursuer.in_reach != 0 && !holds) route.rest_distance = 0;
    if (holds || is_led(orders_, agent) || !is_displaced(routing_, agent)) {
      return face_target(orders_, agent, target_);
    }
    pursuer.makes_room = pursuer.in_reach;
    store_.change_state(agent, Transition::set_off);
    store_.set_drive(agent, Drive::path);
  }

  Orders& orders_;
  Store& store_;
  Routing& routing_;
  std::span<Pursuer> members_;
  const HotAgent& target_;
  const HotAgent* shut_out_ = nullptr;  ///< The greatest of those who cannot get to their place.
};

void end_lapsed_pursuits(Orders& orders) {
  Store& store = orders.store;
  // An order that ends may begin another pursuit, which joins the list.
  for (std::uint32_t k = 0; k < orders.pursuers.size(); ++k) {
    Pursuer& pursuer = orders.pursuers.all()[k];
    if (pursuer.order != 0 && !store.contains(pursuer.target)) {
      end_order(orders, store.agent(pursuer.handle), EventType::target_lost);
    } else if (pursuer.order != 0 && pursuer.slack != huge) {
      check_leash(orders, store.agent(pursuer.handle), pursuer);
    }
  }
  orders.pursuers.keep_if([](const Pursuer& one) { return one.order != 0; });
}

}  // namespace

void follow_targets(Orders& orders) {
  end_lapsed_pursuits(orders);
  orders.pursuers.sort_by(
      [](const Pursuer& one) { return std::pair(one.target.index, one.handle); });

  const Clock& clock = orders.store.clock;
  const std::span<Pursuer> pursuers = orders.pursuers.all();
  for (auto first = pursuers.begin(); first != pursuers.end();) {
    const std::uint32_t target = first->target.index;
    const auto last = std::partition_point(
        first, pursuers.end(), [&](const Pursuer& one) { return one.target.index == target; });
    const std::span<Pursuer> members(first, last);
    const std::uint64_t stride = members.size() >= large_pack ? 2 : 1;
    const float period = pack_period * static_cast<float>(stride);
    const float shift = Random(target).next();
    if (clock.is_due(period, shift) && orders.store.agent(target).on_floor()) {
      const auto turn = static_cast<std::uint64_t>((clock.time + clock.dt) / period + shift);
      const std::uint64_t turns = turns_between_replans / stride;
      Pack(orders, members).serve(period, turn % turns == target % turns);
    }
    first = last;
  }
}

}  // namespace throng::sim
