#include "crowd/danger_tactics.hpp"

#include "crowd/danger_escape.hpp"
#include "crowd/danger_route.hpp"
#include "crowd/orders.hpp"

namespace throng::sim {

namespace {

using influence::Node;
using influence::Reading;

// Seconds between an agent's plans.
constexpr float plan_period = 0.3F;
// An agent is safe from what needs this many seconds to reach it.
constexpr float safe_time = 6;
// In cells: the widest gap that is wanted unless an order says so, which bounds a search.
constexpr float widest_gap = 48;
// A threat that slows for a turn is still feared at this share of its speed in the plan before.
constexpr float speed_memory = 0.9F;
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
// Only a place with less than this share of the price is worth a step aside.
constexpr float clearly_better = 0.75F;
// In cells: an agent this near the end of its route is there.
constexpr float route_end_reach = 0.3F;
// In cells: how far it looks for a safer place within its band.
constexpr float sidestep_range = 12;

enum Stance : std::uint32_t { closing, holding, backing };

bool is_pending(const World& world, const Tactic& tactic) {
  if (!world.contains(tactic.agent)) return false;
  const Order* order = &world.minds[tactic.agent.index].order;
  while (order->id != tactic.order && order->next != none)
    order = &world.queued_orders[order->next];
  return order->id == tactic.order;
}

/// Has the route move the agent, or the agent stand if it has none.
void lead(World& world, Body& body, Wary& wary, Drive at_rest) {
  Route& route = wary.route;
  if (route.on_last_leg() &&
      distance(world.danger->point_of(body), route.corners[route.next]) < route_end_reach) {
    route = {};
    wary.review_at = world.time;
  }
  wary.led = 1;
  wary.dodge = {};
  const Drive drive = route.active() ? Drive::velocity : at_rest;
  if (body.drive != drive) set_drive(world, body, drive);
  if (!route.active()) body.wanted_speed = 0;
  world.minds[body.slot].state = route.active() ? AgentState::moving : AgentState::arrived;
}

/// Keeps the threats that are nearest to a point.
void add_threat(Threats& threats, const Threat& threat, Vec2 at) {
  const auto far = [&](const Threat& one) {
    return distance(flat(one.footing.point), at) - one.reach;
  };
  if (!threats.nearest.full()) {
    threats.nearest.push_back(threat);
  } else if (Threat* last = std::ranges::max_element(threats.nearest, {}, far);
             far(threat) < far(*last)) {
    *last = threat;
  }
}

/// The layer's repelling sources that move, or all of them if a safe distance is given.
Threats find_threats(const Danger& danger, const Body& body, Tactic& tactic) {
  const influence::MapState& map = danger.map.state();
  const Vec2 at = danger.point_of(body);
  const std::span<const SourceId> own = danger.sources_of(body.slot);
  Threats threats{.speed = speed_memory * tactic.threat_speed};
  float least_gap = huge;
  for (std::uint32_t index = 0; index < map.sources.size(); ++index) {
    const influence::Source& source = map.sources[index];
    if (source.layer != tactic.layer.index || source.shown_slices == 0) continue;
    const influence::Brush& brush = map.brushes[source.brush].brush;
    const bool moves =
        source.shown_slices != influence::standing_bit && source.moved_at > -influence::never;
    const float reach =
        tactic.safe_distance > 0 ? std::min(brush.outer, tactic.safe_distance) : brush.outer;
    const float gap = distance(flat(source.pose.point), at) - reach;
    if (gap > std::max(widest_gap, tactic.safe_distance) || !brush.repels() ||
        (!moves && tactic.safe_distance == 0) ||
        std::ranges::count(own, index, &SourceId::index) > 0) {
      continue;
    }
    add_threat(threats, {{source.pose.point}, reach}, at);
    least_gap = std::min(least_gap, gap);
    threats.speed = std::max(threats.speed, length(source.pose.velocity));
    threats.safe_gap = std::max(threats.safe_gap, tactic.safe_distance - reach);
  }
  tactic.threat_speed = threats.speed;
  if (tactic.safe_distance == 0) threats.safe_gap = std::min(safe_time * threats.speed, widest_gap);
  // No walk is shorter than the straight line, so these are all far enough.
  if (least_gap >= threats.safe_gap) threats.nearest.shrink_to(0);
  return threats;
}

void plan_flight(World& world, const Body& body, Wary& wary, Tactic& tactic) {
  const Danger& danger = *world.danger;
  plan_escape(world, body, Fears(danger, wary, tactic.layer), find_threats(danger, body, tactic),
              wary.route);
}

/// One agent and its target, in one step.
class Engagement {
 public:
  Engagement(World& world, Body& body, Wary& wary, Tactic& tactic)
      : world_(world),
        danger_(*world.danger),
        body_(body),
        wary_(wary),
        tactic_(tactic),
        target_(world.body_of(world.minds[body.slot].order.quarry.index)),
        range_(distance(danger_.point_of(body), danger_.point_of(target_))) {}

  void take_stance() {
    const Stance stance = choose_stance();
    if (stance != std::exchange(tactic_.stance, stance)) change_to(stance);
    const float urgency =
        (at_share(band_ease) - range_) / (at_share(band_ease) - at_share(band_rush));
    wary_.pace = stance == backing ? saturate(urgency) : 1;
  }

  void plan() {
    const Fears fears(danger_, wary_);
    if (tactic_.stance == holding) {
      sidestep(fears.reading());
      return;
    }
    tactic_.threat_speed =
        std::max(speed_memory * tactic_.threat_speed, danger_.cells(length(target_.velocity)));
    Threats threats{.speed = tactic_.threat_speed};
    threats.nearest.push_back({danger_.footing_of(target_), harm_share * tactic_.min_range});
    threats.safe_gap =
        std::min(tactic_.max_range + safe_time * threats.speed, widest_gap + tactic_.max_range);
    plan_escape(world_, body_, fears, threats, wary_.route);
  }

 private:
  /// Each stance is left at a wider threshold than it is taken, so that the agent does not dither.
  Stance choose_stance() const {
    const bool comes_on = closing_speed() > 0;
    if (tactic_.stance == backing && range_ < at_share(comes_on ? 1 : band_clear)) return backing;
    const bool in_sight =
        range_ <= tactic_.max_range && target_.on_floor() && sees(danger_.footing_of(body_));
    if (!in_sight) return tactic_.stance == holding && wary_.route.active() ? holding : closing;
    if (tactic_.min_range > 0 && range_ < at_share(comes_on ? band_ease : band_crowded))
      return backing;
    return tactic_.stance != closing || range_ <= at_share(band_hold) ? holding : closing;
  }

  float at_share(float share) const {
    // Either body may have grown since the order was given.
    const float touching =
        std::min(danger_.cells(body_.radius + target_.radius), band_hold * tactic_.max_range);
    const float nearest = std::max(tactic_.min_range, touching);
    return nearest + (tactic_.max_range - nearest) * share;
  }

  /// How fast the target comes on, beyond a shuffle.
  float closing_speed() const {
    constexpr float shuffle = 0.1F;
    return dot(target_.velocity, unit_or(body_.place.at - target_.place.at, {})) -
           shuffle * body_.max_speed;
  }

  bool sees(const influence::Footing& from) const {
    const Vec3 target = danger_.footing_of(target_).point;
    if (tactic_.needs_sight != 0) return danger_.terrain().sees(from, target);
    return std::fabs(from.point.y - target.y) < danger_.terrain().reach();
  }

  void change_to(Stance stance) {
    wary_.route = {};
    wary_.review_at = world_.time;
    if (stance != closing) return;
    wary_.led = 0;
    resume_order(world_, body_.slot);
  }

  /// Moves out of danger to the cheapest place that is still within the band and in sight.
  void sidestep(const Reading& reading) {
    if (wary_.route.active() || reading.at(danger_.footing_of(body_), Reading::soon) <= 0) return;
    influence::Region& region = danger_.region;
    influence::Dijkstra& dijkstra = danger_.dijkstra;
    start_region(world_, body_, reading, Reading::soon);
    const Node start = region.node_near(danger_.footing_of(body_));
    if (start == none) return;
    dijkstra.start(region);
    dijkstra.seed(start);
    const auto price = [&](Node next, float length) {
      return length > sidestep_range ? huge : region.price(next);
    };
    Node best = start;
    for (Node node = dijkstra.settle(price); node != none; node = dijkstra.settle(price)) {
      const float range = distance(region.point(node), danger_.point_of(target_));
      if (range >= at_share(band_rush) && range <= at_share(1) - route_end_reach &&
          region.price(node) < clearly_better * region.price(best) && sees(region.footing(node))) {
        best = node;
      }
    }
    danger_.credit -= dijkstra.settled_count();
    if (best == start) return;
    take_route_to(danger_, best, wary_.route);
  }

  World& world_;
  Danger& danger_;
  Body& body_;
  Wary& wary_;
  Tactic& tactic_;
  const Body& target_;
  float range_;
};

/// Returns false if the agent has to wait for credit.
bool play(World& world, Tactic& tactic) {
  Danger& danger = *world.danger;
  Mind& mind = world.minds[tactic.agent.index];
  Body& body = world.bodies[mind.body];
  Wary& wary = danger.wary[danger.wary_index(tactic.agent)];
  if (mind.order.id != tactic.order || wary.order != tactic.order || !body.on_floor()) return true;
  if (tactic.layer && !danger.map.contains(tactic.layer)) {
    end_order(world, body.slot, EventType::target_lost);
    return true;
  }
  std::optional<Engagement> engagement;
  if (!tactic.layer) {
    if (!world.contains(mind.order.quarry)) return true;
    engagement.emplace(world, body, wary, tactic).take_stance();
    if (tactic.stance == closing) return true;
  }
  const bool due = world.time >= wary.review_at;
  const bool served = due && danger.credit > 0;
  if (served) {
    wary.review_at = world.time + plan_period;
    if (engagement) {
      engagement->plan();
    } else {
      plan_flight(world, body, wary, tactic);
    }
  }
  // A chaser that coasts would take up its corridor again.
  lead(world, body, wary, engagement ? Drive::velocity : Drive::coast);
  if (engagement && !wary.route.active() && mind.state == AgentState::arrived) {
    body.facing =
        unit_or(world.body_of(mind.order.quarry.index).place.at - body.place.at, body.facing);
  }
  return served || !due;
}

}  // namespace

void play_tactics(World& world) {
  Danger& danger = *world.danger;
  std::erase_if(danger.tactics, [&](const Tactic& tactic) { return !is_pending(world, tactic); });
  const std::uint32_t count = count_of(danger.tactics);
  std::uint32_t first_waiting = none;
  for (std::uint32_t turn = 0, index = danger.tactic_cursor; turn < count; ++turn, ++index) {
    if (index >= count) index = 0;
    if (!play(world, danger.tactics[index]) && first_waiting == none) first_waiting = index;
  }
  if (first_waiting != none) danger.tactic_cursor = first_waiting;
}

}  // namespace throng::sim
