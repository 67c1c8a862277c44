#include "crowd/orders/engage.hpp"

#include "crowd/danger/escape.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/reach.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/space/sight.hpp"

namespace throng::sim {

namespace {

// Shares of a band of range, from its near edge. An agent closes in to the first, stops backing off
// at the second, and backs off at top speed from the third.
constexpr float band_hold = 0.8F;
constexpr float band_ease = 0.75F;
constexpr float band_rush = 0.3F;
// From a target that does not come on, it backs off at the first of these, as far as the second.
constexpr float band_crowded = 0.15F;
constexpr float band_clear = 0.45F;
// An escape counts a target within this share of the least range as harm.
constexpr float harm_share = 0.8F;

// It backs off at top speed if there is other danger within this many seconds ahead.
constexpr float wary_time = 1;

enum Stance : std::uint32_t { pursuing, backing };

/// The distance at a share of the band.
float range_at(const Engage& engage, const HotAgent& agent, const HotAgent& target, float share) {
  // Either agent may have grown since the order was given.
  const float nearest = std::max(engage.min_range, touching_distance(agent, target));
  return nearest + (std::max(engage.max_range, least_reach(agent, target)) - nearest) * share;
}

/// One agent and its target, in one step. Ranges are in cells.
class Engagement {
 public:
  Engagement(Orders& orders, HotAgent& agent, const Engage& engage, Tactic& tactic)
      : orders_(orders),
        danger_(orders.danger),
        agent_(agent),
        state_(danger_.states[agent.handle]),
        tactic_(tactic),
        target_(orders.store.agent(engage.target.index)),
        engage_(engage),
        min_range_(danger_.cells(engage.min_range)),
        max_range_(danger_.cells(engage.max_range)),
        range_(distance(danger_.point_of(agent), danger_.point_of(target_))) {}

  void take_stance() {
    const Stance stance = choose_stance();
    if (stance != std::exchange(tactic_.stance, stance)) {
      end_lead(orders_, agent_);
      if (stance == pursuing) begin_order(orders_, agent_);
    }
    const float urgency =
        (at_share(band_ease) - range_) / (at_share(band_ease) - at_share(band_rush));
    state_.pace = stance == backing && !is_near_other_danger() ? saturate(urgency) : 1;
  }

  void plan() {
    const LayerWeights weights(danger_, state_);
    tactic_.threat_speed =
        std::max(speed_memory * tactic_.threat_speed, danger_.cells(length(target_.velocity)));
    Threats threats{.speed = tactic_.threat_speed,
                    .tether = at_share(band_ease),
                    .watched = engage_.needs_sight ? &target_ : nullptr};
    threats.nearest.push_back({danger_.footing_of(target_), harm_share * min_range_});
    threats.safe_gap = std::min(max_range_ + safe_time * threats.speed, widest_gap + max_range_);
    plan_escape(danger_, agent_, weights, threats, false);
  }

 private:
  /// Each stance is left at a wider threshold than it is taken, so that the agent does not dither.
  Stance choose_stance() const {
    const bool comes_on = closing_speed() > 0;
    float starts = at_share(comes_on ? band_ease : band_crowded);
    float stops = at_share(comes_on ? 1 : band_clear);
    // From one who will stop within the band, it gives no more ground than it must. That one would
    // only follow.
    if (const float halt = target_halt(); halt > min_range_) {
      starts = min_range_;
      stops = std::min(at_share(band_crowded), (min_range_ + halt) / 2);
    }
    if (tactic_.stance == backing && range_ < stops) return backing;
    if (min_range_ > 0 && range_ < starts && target_.on_floor() &&
        engage_.is_clear(orders_, agent_, target_)) {
      return backing;
    }
    return pursuing;
  }

  /// Its way out is timed for its top speed.
  bool is_near_other_danger() const {
    const LayerWeights weights(danger_, state_, {}, engage_.target);
    const influence::Footing own = danger_.footing_of(agent_);
    const Vec3 ahead = own.point + lift(agent_.velocity * danger_.cells(wary_time));
    return weights.reading().at(own, influence::Reading::soon) > 0 ||
           weights.reading().at({ahead}, influence::Reading::soon) > 0;
  }

  float at_share(float share) const {
    return danger_.cells(range_at(engage_, agent_, target_, share));
  }

  /// How near the target closes in, if it is an attacker too. Otherwise 0.
  float target_halt() const {
    const Order& order = orders_.current(target_);
    return order.as<Attack>() != nullptr ? danger_.cells(band_of(order, target_, agent_).hold) : 0;
  }

  /// How fast the target comes on, beyond a shuffle.
  float closing_speed() const {
    constexpr float shuffle = 0.1F;
    return dot(target_.velocity, unit_or(agent_.place.at - target_.place.at, {})) -
           shuffle * agent_.max_speed;
  }

  Orders& orders_;
  Danger& danger_;
  HotAgent& agent_;
  DangerState& state_;
  Tactic& tactic_;
  const HotAgent& target_;
  const Engage& engage_;
  float min_range_;
  float max_range_;
  float range_;
};

}  // namespace

Status Engage::check() const {
  Check check;
  check.not_negative("min_range", min_range)
      .within("max_range", max_range, min_range, max_coordinate);
  return check.failed() ? check.status() : leash.check();
}

Band Engage::band(const HotAgent& agent, const HotAgent& other) const {
  const auto at = [&](float share) { return range_at(*this, agent, other, share); };
  return {min_range, at(band_rush), at(band_hold), std::max(max_range, least_reach(agent, other))};
}

bool Engage::is_clear(Orders& orders, const HotAgent& agent, const HotAgent& other) const {
  Danger& danger = orders.danger;
  danger.map.follow_terrain();
  if (!needs_sight) return std::fabs(agent.y - other.y) < danger.terrain().reach();
  return sees(danger.terrain(), agent, other);
}

bool Engage::lead(Orders& orders, HotAgent& agent, Tactic& tactic) const {
  if (!orders.store.contains(target)) return true;
  Engagement engagement(orders, agent, *this, tactic);
  engagement.take_stance();
  if (tactic.stance == pursuing) return true;

  const PlanTurn turn = take_plan_turn(orders, orders.danger.states[agent.handle]);
  if (turn == PlanTurn::now) engagement.plan();
  const bool moves = walk_route(orders, agent, Lead::order);
  if (orders.pursuers[agent.handle].in_reach == 0) {
    orders.store.change_state(agent, moves ? Transition::set_off : Transition::must_wait);
    if (!moves) orders.store.set_cause(agent, {.reason = Reason::agent, .agent = target});
  }
  return turn != PlanTurn::waits_for_credit;
}

}  // namespace throng::sim
