#include "crowd/routing/review.hpp"

#include "crowd/motion/clearance.hpp"

namespace throng::sim {

namespace {

// A review takes under a second: each second it looks at the whole crowd and this many more.
constexpr float extra_looks = 32;
// An agent may search for a better way at once, twice in a row, and then once in this many seconds.
constexpr double review_price = 8;
// Beyond that, agents take turns to search, each in one of this many seconds.
constexpr std::uint32_t review_turns = 4;

/// Whether a way through an opened region could cost less than the agent's own.
bool could_gain(const Routing& routing, const HotAgent& agent) {
  const Route& route = routing.route(agent);
  if (!route.has_corridor() || !route.is_whole()) return true;
  const nav::Rules rules = routing.space.rules(agent);
  float rate = 0;
  for (const nav::PolyIndex poly : routing.corridor(agent)) {
    rate = std::max(rate, rules.cost(routing.mesh.poly(poly)));
  }
  const float longest =
      routing.path_left(agent) * rate / std::ranges::min(rules.filter->area_costs);
  return std::ranges::any_of(routing.review.current.all(), [&](const FloorChange& opened) {
    const nav::Box box = opened.box.grown({agent.radius, huge, agent.radius});
    return std::sqrt(box.distance_squared(lift(agent.place.at))) +
               std::sqrt(box.distance_squared(lift(route.end.at))) <=
           longest;
  });
}

}  // namespace

void notice_floor_change(Routing& routing) {
  const Space& space = routing.space;
  routing.queue.follow_changes(space);
  routing.setbacks.expect(routing.routes.size(), routing.routes.size());
  routing.congestion.keep_between([&](nav::PolyIndex poly) { return space.survives(poly); });
  for (const FloorChange& change : space.changes.all()) {
    if (change.may_open != 0) routing.review.next.add(change);
  }
}

void review_height(Routing& routing, const HotAgent& agent, float before) {
  const auto is_low = [&](nav::PolyIndex poly) {
    return routing.mesh.poly(poly).headroom < agent.height;
  };
  if (routing.route(agent).has_corridor() &&
      (agent.height < before ? agent.drive == Drive::path
                             : std::ranges::any_of(routing.corridor(agent), is_low))) {
    routing.request_path(agent);
  }
}

void review_if_due(Routing& routing, const HotAgent& agent) {
  Route& route = routing.route(agent);
  if (agent.drive != Drive::path) return;
  if ((route.squeeze == Squeeze::width && !is_wedged(routing.space, agent)) ||
      (route.squeeze == Squeeze::height && !routing.space.stoops(agent))) {
    routing.request_path(agent);
  }
  if (route.review_is_due == 0) return;
  const double now = routing.store.clock.time;
  const bool has_turn = (static_cast<std::uint64_t>(now) + agent.handle) % review_turns == 0;
  double& paid_at = routing.setback(agent).reviews_paid_at;
  const double debt = std::max(paid_at - now, 0.0);
  if (debt > (has_turn ? 2 * review_price - 1 : review_price)) return;
  if (!has_turn && routing.queue.is_behind()) return;
  paid_at = now + std::min(debt + review_price, 2 * review_price);
  routing.request_path(agent);
}

std::uint32_t polygons_that_hold(const Routing& routing, const HotAgent& agent) {
  const Space& space = routing.space;
  const nav::Corridor corridor = routing.corridor(agent);
  if (corridor.empty() || (agent.on_floor() && corridor.back() != agent.place.poly)) return 0;
  const StillOpen is_open(routing, agent);
  const auto holds = [&](std::size_t k) {
    return space.survives(corridor[k]) && is_open(corridor[k]) &&
           (k + 1 == corridor.size() || is_still_joined(space, corridor[k + 1], corridor[k]));
  };
  std::uint32_t count = 0;
  while (count < corridor.size() && holds(corridor.size() - 1 - count)) ++count;
  return count;
}

void review_routes(Routing& routing) {
  Review& review = routing.review;
  if (review.current.empty()) {
    if (review.next.empty()) return;
    std::swap(review.current, review.next);
    review.cursor = 0;
  }
  const Store& store = routing.store;
  const double count = count_of(store.cold);
  const auto first = static_cast<std::uint32_t>(review.cursor);
  review.cursor = std::min(review.cursor + (count + extra_looks) * store.clock.dt, count);
  for (std::uint32_t handle = first; handle < static_cast<std::uint32_t>(review.cursor); ++handle) {
    if (!store.is_used(handle)) continue;
    const HotAgent& agent = store.agent(handle);
    Route& route = routing.route(agent);
    if (agent.drive != Drive::path || (route.review_is_due == 0 && !could_gain(routing, agent)))
      continue;
    route.review_is_due = 1;
    review_if_due(routing, agent);
  }
  if (review.cursor == count) review.current.clear();
}

}  // namespace throng::sim
