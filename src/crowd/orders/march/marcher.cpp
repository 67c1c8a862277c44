#include "crowd/orders/march/marcher.hpp"

#include "crowd/motion/driving.hpp"
#include "crowd/orders/march/lane.hpp"
#include "crowd/orders/march/membership.hpp"
#include "crowd/traffic/progress.hpp"

namespace throng::sim {

namespace {

// The goal moves on once the member has gone this share of the way to it.
constexpr float renewing_share = 0.3F;
// Within this many radii a member heads straight for its slot. Further off it keeps to its lane.
constexpr float closing_radii = 6;
// Seconds in which it makes up its lag.
constexpr float closing_time = 0.7F;
// Within this many radii it is in its slot.
constexpr float slot_radii = 1.5F;
// In radii, to the right of the line to its slot.
constexpr float passing_lane = 1.6F;
// After this many seconds without getting further it leaves its lane, for its last slot.
constexpr float utmost_stall = 60;
// A vehicle near its last slot parks after this many.
constexpr float parking_time = 5;
// Below this share of the formation's speed, it counts as standing.
constexpr float standing_share = 0.1F;

class Member {
 public:
  Member(Orders& orders, const March& march, const HotAgent& agent)
      : orders_(orders),
        mesh_(orders.mesh),
        march_(march),
        agent_(agent),
        own_(orders.marchers[agent.handle]),
        route_(orders.routing.route(agent)),
        lane_(orders, march, agent) {}

  const Lane& lane() const { return lane_; }

  void update_station() {
    const LanePoint level = lane_.at(own_.station);
    if (own_.stage == Marcher::in_step) {
      own_.station += dot(agent_.place.at - level.at, level.onward);
    } else if (route_.is_whole() && own_.goal_station > -huge) {
      own_.station = own_.goal_station - orders_.routing.path_left(agent_);
    }
    own_.station = std::min(own_.station, march_.track.end());
  }

  /// Returns whether it can walk straight to its goal.
  bool renew_goal(HotAgent& agent, float aside) {
    const bool is_last = own_.is_on_the_way == 0 && own_.goal_station > -huge;
    const bool is_due = !is_last && own_.goal_station < own_.station + (1 - renewing_share) *
                                                                           lane_.lookahead(aside);
    if (route_.ticket != 0 && !(is_due && own_.goal_station == -huge)) return false;
    const nav::Place goal = is_due ? lane_.choose_goal() : route_.goal;
    if (is_due && own_.stalled_for == 0) reset_progress(orders_.traffic, agent);
    nav::Trail trail;
    trail.push_back(agent.place.poly);
    const nav::Ray ray = lane_.walk(agent.place, goal.at, &trail);
    const bool is_straight =
        is_clear(ray) && (ray.end.poly == goal.poly ||
                          std::fabs(mesh_.height(ray.end) - mesh_.height(goal)) < agent.height / 4);
    if (!is_due) return is_straight;
    route_.ticket = 0;
    route_.goal = is_straight ? ray.end : goal;
    if (is_straight) {
      std::ranges::reverse(trail);
      orders_.routing.take_corridor(agent, {trail.begin(), trail.end()}, ray.end);
    } else {
      orders_.routing.request_path(agent);
    }
    return is_straight;
  }

  /// Sets the point that it would keep step with. Returns whether it can walk straight there.
  bool anchor(const LanePoint& slot, bool is_near) {
    const MarchGuide& guide = march_.guide;
    const float step =
        std::min(march_.speed_soon() * march_period, march_.track.end() - guide.station);
    LanePoint aim = slot;
    if (is_near) {
      own_.drift =
          step > 0 ? (lane_.at(guide.station + step).at - slot.at) * (1 / march_period) : Vec2{};
    } else {
      // One who is ahead of its slot waits for it in its lane.
      const LanePoint level = lane_.at(own_.station);
      const float lead =
          std::max(closing_radii * agent_.radius, distance(level.at, agent_.place.at));
      aim = lane_.at(std::clamp(guide.station, own_.station, own_.station + lead));
      own_.drift = guide.station > own_.station ? aim.onward * march_.speed_soon() : Vec2{};
    }
    // Its lane may double back, or lie on another floor.
    const Vec2 to_goal = route_.goal.at - agent_.place.at;
    const float rise = std::fabs(mesh_.height(aim.floor) - agent_.y);
    if (rise > agent_.height + distance(aim.floor.at, agent_.place.at) / 2 ||
        (!is_near && dot(to_goal, aim.onward) < 0))
      return false;
    // Two who are in each other's places, and cannot swap slots, pass each other on the right.
    const Vec2 gap = aim.at - agent_.place.at;
    const float radii = length(gap) / agent_.radius;
    if (radii > 1 && !agent_.has(flag::vehicle) &&
        formation_of(orders_, march_.seats[own_.seat]).reseating != Reseating::freely) {
      aim.at += right_of(gap) * (passing_lane * saturate(radii - 1) / radii);
    }
    own_.anchor = aim.at;
    own_.onward = aim.onward;
    if (agent_.has(flag::vehicle)) {
      // It has to begin a bend before it is in it.
      const float station = (is_near ? guide.station : own_.station) + march_.abilities.turn_radius;
      own_.onward =
          unit_or(lane_.at(station).at - (is_near ? slot : lane_.at(own_.station)).at, aim.onward);
    }
    own_.anchored_at = orders_.store.clock.time;
    const Vec2 soon = aim.at + own_.drift * (2 * march_period);
    return distance(agent_.place.at, soon) < agent_.edge_distance ||
           is_clear(lane_.walk(agent_.place, soon));
  }

 private:
  Orders& orders_;
  const nav::Mesh& mesh_;
  const March& march_;
  const HotAgent& agent_;
  Marcher& own_;
  Route& route_;
  Lane lane_;
};

/// Two who are both off their slots take each other's, if their ways would cross.
void swap_with_neighbour(Orders& orders, March& march, const HotAgent& agent, Vec2 slot) {
  const std::uint32_t seat = orders.marchers[agent.handle].seat;
  if (formation_of(orders, march.seats[seat]).reseating != Reseating::freely) return;
  Found found;
  for (const std::uint32_t index :
       nearest_to(orders.space, agent, closing_radii * agent.radius / 2, found)) {
    const HotAgent& other = orders.store.hot[index];
    if (!other.has(flag::marches)) continue;
    const Marcher& theirs = orders.marchers[other.handle];
    if (theirs.order != march.order || theirs.stage != Marcher::in_step) continue;
    const Vec2 their_slot = march.lane(march.seats[theirs.seat].offset, march.guide.station).at;
    if (!should_swap(agent.place.at, slot, other.place.at, their_slot,
                     square(agent.radius + other.radius)))
      continue;
    take_seat(orders, march, theirs.seat, agent.handle);
    take_seat(orders, march, seat, other.handle);
    return;
  }
}

void show_waiting(Store& store, const March& march, const HotAgent& agent, bool waits) {
  if (waits && agent.walks()) {
    store.change_state(agent, Transition::must_wait);
    store.set_cause(agent, {.reason = Reason::formation, .agent = march.guide.awaited});
  } else if (store.state(agent) == AgentState::waiting &&
             store.cause(agent).reason == Reason::formation) {
    store.change_state(agent, Transition::set_off);
  }
}

}  // namespace

void find_station(Orders& orders, const March& march, const HotAgent& agent) {
  Marcher& own = orders.marchers[agent.handle];
  const Vec2 offset = march.seats[own.seat].offset;
  const auto gap_at = [&](float station) {
    const LanePoint point = march.lane(offset, station);
    return length(lift(point.at, orders.mesh.height(point.floor)) - agent.position());
  };
  own.stage = Marcher::at_ease;
  own.station = march.guide.station;
  const float near = closing_radii * agent.radius;
  constexpr int most_tries = 64;
  float least = gap_at(own.station) - near;
  for (int tries = 0; tries <= most_tries && least > 0; ++tries) {
    const float station = march.track.end() * static_cast<float>(tries) / most_tries;
    if (const float gap = gap_at(station); gap < least) {
      least = gap;
      own.station = station;
    }
  }
  const LanePoint level = march.lane(offset, own.station);
  own.station += dot(agent.place.at - level.at, level.onward);
  // One who is far beyond the goal has nothing to wait for.
  if (own.station > march.track.end() + march.extent.radius() + near) own.stage = Marcher::alone;
  Lane(orders, march, agent).find_last_slot();
}

void ask_for_lane(Orders& orders, const March& march, HotAgent& agent) {
  orders.routing.route(agent).goal = Lane(orders, march, agent).choose_goal();
  orders.routing.request_path(agent);
}

void look_at_lane(Orders& orders, March& march, HotAgent& agent) {
  Marcher& own = orders.marchers[agent.handle];
  const MarchGuide& guide = march.guide;
  Member member(orders, march, agent);
  if (own.stage == Marcher::alone) {
    if (own.goal_station == -huge) member.renew_goal(agent, 0);
    return show_waiting(orders.store, march, agent, false);
  }
  const LanePoint slot = member.lane().at(guide.station);
  const Vec2 gap = slot.at - agent.place.at;
  const bool is_near = length(gap) < closing_radii * agent.radius;
  if (is_near && (own.stage == Marcher::in_step || length(gap) < slot_radii * agent.radius)) {
    own.station = guide.station;
  } else {
    member.update_station();
  }
  const bool is_straight =
      member.renew_goal(agent, slot.aside) &&
      !member.lane().is_dangerous(agent.place, orders.routing.route(agent).goal);
  if (is_straight) PathOverrides::end(agent, flag::around_danger);
  const bool is_ending = own.is_on_the_way == 0 && guide.station == march.track.end();
  // Where its lane gets it nowhere, as at a hairpin, its path will.
  const bool in_step = is_straight &&
                       (is_near || !agent.walks() || own.stalled_for < 2 * march_period) &&
                       own.is_squeezed == 0 && !is_ending && !agent.has(flag::overridden) &&
                       member.anchor(slot, is_near);
  own.stage = in_step ? Marcher::in_step : Marcher::at_ease;

  const float behind = guide.station - own.station;
  own.lag = std::max(behind, 0.0F);
  if (in_step && behind >= 0)
    own.lag = length(gap - slot.onward * std::min(dot(gap, slot.onward), 0.0F));
  own.speed = is_ending ? huge : std::max(march.speed_soon() + behind / closing_time, 0.0F);
  const bool is_placed = in_step ? own.lag < slot_radii * agent.radius : own.speed == 0;
  const bool stands = length(agent.velocity) < standing_share * march.abilities.speed;
  const bool gets_on = !stands && guide.station - own.lag > own.furthest + agent.radius;
  if (gets_on) own.furthest = guide.station - own.lag;
  own.stalled_for = is_placed || gets_on ? 0 : own.stalled_for + march_period;
  if (is_placed) reset_progress(orders.traffic, agent);
  show_waiting(orders.store, march, agent,
               is_placed && stands && guide.stood_for > 2 * march_period);
  // A vehicle cannot get past those who have parked before it.
  if (is_ending && agent.has(flag::vehicle) && own.stalled_for > parking_time &&
      length(gap) < march.extent.radius() + march.abilities.turn_radius)
    agent.deferred |= deferred::at_goal;
  if (own.stalled_for > utmost_stall) {
    own.stage = Marcher::alone;
    if (own.is_on_the_way != 0) own.goal_station = -huge;
  } else if (in_step && length(gap) > slot_radii * agent.radius)
    swap_with_neighbour(orders, march, agent, slot.at);
}

Intent keep_step(const Orders& orders, const HotAgent& agent, const Marcher& own) {
  const auto elapsed = static_cast<float>(
      std::min<double>(orders.store.clock.time - own.anchored_at, 2 * march_period));
  const Vec2 gap = own.anchor + own.drift * elapsed - agent.place.at;
  const float far = length(gap);
  const float closing = std::min(
      1 / closing_time, std::sqrt(agent.acceleration / std::max(far, 1e-6F * agent.radius)));
  Vec2 velocity = own.drift + gap * closing;
  // It waits for a slot that is behind it, and does not walk back.
  velocity -=
      own.onward *
      std::min(dot(velocity, own.onward) - std::min(dot(own.drift, own.onward), 0.0F), 0.0F);
  if (agent.has(flag::vehicle)) return drive_with(orders.motion, agent, gap, own.onward, velocity);
  return {unit_or(velocity, own.onward), std::min(length(velocity), agent.max_speed),
          far + length(own.drift)};
}

}  // namespace throng::sim
