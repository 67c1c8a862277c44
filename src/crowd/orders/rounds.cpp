#include "crowd/orders/rounds.hpp"

#include "crowd/danger/layer_weights.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Seconds for which an agent stands after a leg that failed, so that one who is shut in is cheap.
constexpr float retry_time = 1;
// A wanderer draws up to this many points for one that it can walk straight to.
constexpr int wander_draws = 8;
// If it can reach none, it goes this share of the longest way before a wall.
constexpr float short_of_wall = 0.7F;

bool is_feared(Danger& danger, const HotAgent& agent, nav::Place place) {
  if (!agent.has(flag::heeds_danger)) return false;
  danger.map.follow_terrain();
  return LayerWeights(danger, danger.states[agent.handle])
             .reading()
             .at(danger.terrain().footing(place), influence::Reading::soon) > 0;
}

}  // namespace

Status Patrol::check() const {
  if (Status status = Move::check(); !status) return status;
  return Check().not_negative("pause", pause).status();
}

Status Wander::check() const {
  Check check;
  check.point("the centre", centre)
      .not_negative("range", range)
      .not_negative("min_pause", min_pause)
      .within("max_pause", max_pause, min_pause, max_coordinate)
      .not_negative("a pause", pause);
  return check.failed() ? check.status() : Move::check();
}

nav::Place Wander::draw(const Orders& orders, const HotAgent& agent, nav::Place from) {
  const nav::Mesh& mesh = orders.mesh;
  const auto number = std::bit_cast<std::uint64_t>(seed);
  seed = std::bit_cast<Seed>(number + 1);
  Random random(number);
  pause = min_pause + (max_pause - min_pause) * random.next();

  nav::Rules rules = orders.space.rules(agent);
  rules.width = orders.space.gap_needed(agent.radius);
  rules.most_cost = costly_ratio * rules.cost(mesh.poly(from.poly));
  nav::Place place = from;
  for (int k = 0; k < wander_draws; ++k) {
    const float far = range * std::sqrt(random.next());
    const Vec2 point = flat(mesh.to_local(centre)) + turn_by(2 * pi * random.next()) * far;
    const nav::Ray ray = nav::raycast(mesh, rules, from, point);
    if (ray.cost >= huge || is_feared(orders.danger, agent, ray.end)) continue;
    if (ray.reached()) {
      place = ray.end;
      break;
    }
    const Vec2 short_of = mix(from.at, ray.end.at, short_of_wall);
    if (distance(from.at, short_of) > distance(from.at, place.at)) {
      place = nav::raycast(mesh, rules, from, short_of).end;
    }
  }
  goal = tame(mesh.to_world(place));
  return place;
}

void begin_pause(Orders& orders, const HotAgent& agent, bool failed) {
  const Order& order = orders.current(agent);
  // One who is pushed off its place comes back to it in the same pause.
  if (orders.pauses.has(agent.handle) && orders.pauses[agent.handle].order == order.id) return;
  const float seconds = std::max(order.as<Round>()->pause, failed ? retry_time : 0);
  orders.pauses.put({order.id, orders.store.clock.time + seconds, agent.handle});
}

void end_pauses(Orders& orders) {
  // From the back, since the last takes the place of one that ends.
  for (std::uint32_t index = orders.pauses.size(); index-- > 0;) {
    const Pause pause = orders.pauses.all()[index];
    if (orders.store.clock.time < pause.until) continue;
    orders.pauses.remove(pause.handle);
    Order& order = orders.queues.current(pause.handle);
    if (order.id != pause.order || order.as<Round>() == nullptr) continue;

    HotAgent& agent = orders.store.agent(pause.handle);
    Wander* wander = std::get_if<Wander>(&order.kind);
    if (wander != nullptr && agent.on_floor()) {
      const Vec3 centre = orders.mesh.to_local(wander->centre);
      const bool is_within = distance(agent.place.at, flat(centre)) <= wander->range;
      const nav::Place from = is_within ? agent.place : find_goal(orders, agent, centre);
      wander->draw(orders, agent, from ? from : agent.place);
    }
    begin_next_leg(orders, agent);
  }
}

}  // namespace throng::sim
