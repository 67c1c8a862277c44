#include "crowd/routing/mend.hpp"

namespace throng::sim {

namespace {

// A polygon that an agent enters is looked for among this many of its corridor's next ones.
constexpr std::uint32_t corridor_lookahead = 8;
// A corridor that is full gets room for this many polygons more.
constexpr std::uint32_t corridor_growth = 8;
// A goal that moves further than this many radii at once gets a new path.
constexpr float farthest_extension = 8;

/// Lengthens or shortens the corridor at its far end, if a short straight walk leads to the goal.
bool mend_end(Routing& routing, HotAgent& agent, nav::Place goal) {
  Route& route = routing.route(agent);
  if (distance(route.end.at, goal.at) > farthest_extension * agent.radius) return false;
  if (goal.poly == route.end.poly) {
    route.end = goal;
    return true;
  }
  nav::Trail trail;
  const nav::Rules rules = routing.space.rules(agent);
  if (nav::slide(routing.mesh, rules, route.end, goal.at, &trail).poly != goal.poly) return false;
  CorridorSpan& span = route.corridor;
  routing.corridors.reserve(span, span.size + trail.size());
  nav::PolyIndex* polys = routing.corridors.data(span);
  for (const nav::PolyIndex poly : trail) {
    nav::PolyIndex* known = std::find(polys, polys + span.size, poly);
    if (known != polys + span.size) {
      span.size = static_cast<std::uint32_t>(std::copy(known, polys + span.size, polys) - polys);
    } else {
      std::copy_backward(polys, polys + span.size, polys + span.size + 1);
      polys[0] = poly;
      ++span.size;
      ++route.strays;
    }
  }
  route.end = goal;
  return true;
}

/// Drops the corridor's `count` polygons nearest its goal.
void drop_far_end(Routing& routing, CorridorSpan& span, std::uint32_t count) {
  nav::PolyIndex* polys = routing.corridors.data(span);
  std::copy(polys + count, polys + span.size, polys);
  span.size -= count;
}

}  // namespace

void mend_start(Routing& routing, HotAgent& agent, std::span<const nav::PolyIndex> entered) {
  Route& route = routing.route(agent);
  CorridorSpan& span = route.corridor;
  if (span.size == 0 || entered.empty()) return;
  nav::PolyIndex* polys = routing.corridors.data(span);
  for (const nav::PolyIndex poly : entered) {
    // From the walker's end, as a link may lead back into the same polygon.
    const std::span ahead =
        std::span(polys, span.size).last(std::min(span.size, corridor_lookahead));
    if (const auto known = std::find(ahead.rbegin(), ahead.rend(), poly); known != ahead.rend()) {
      const auto passed = static_cast<std::uint32_t>(known - ahead.rbegin());
      agent.corner_stale |= static_cast<std::uint8_t>(passed != 1);
      // It may have been pushed off a road, rather than have come to its end.
      if (routing.mesh.poly(poly).area != routing.mesh.poly(ahead.back()).area) route.strays += 2;
      span.size -= passed;
    } else if (span.size < span.capacity) {
      polys[span.size++] = poly;
      ++route.strays;
      route.shortcut_tried_at = nowhere;
      agent.corner_stale = 1;
    } else {
      agent.deferred |= deferred::corridor_lost;
      return;
    }
  }
  if (span.size + CorridorPool::slack > span.capacity) agent.deferred |= deferred::corridor_full;
}

void mend_starts(Routing& routing, const CrossedPolygons& crossed) {
  for (const auto& [index, count] : crossed.agents)
    prefetch(&routing.route(routing.store.hot[index]));
  for (const auto& [index, count] : crossed.agents) {
    const nav::Corridor corridor = routing.corridor(routing.store.hot[index]);
    if (!corridor.empty()) prefetch(&corridor.back());
  }
  const nav::PolyIndex* entered = crossed.polys.begin();
  for (const auto& [index, count] : crossed.agents) {
    mend_start(routing, routing.store.hot[index], {entered, count});
    entered += count;
  }
}

void make_corridor_room(Routing& routing, HotAgent& agent) {
  Route& route = routing.route(agent);
  if (!route.has_corridor()) return;
  routing.corridors.reserve(route.corridor, route.corridor.capacity + corridor_growth);
  // A shortcut that did not fit may do so now.
  route.shortcut_tried_at = nowhere;
  agent.corner_stale = 1;
}

bool is_near_goal(const Routing& routing, const HotAgent& agent, nav::Place goal) {
  return distance(routing.route(agent).goal.at, goal.at) <= farthest_extension * agent.radius;
}

bool move_goal(Routing& routing, HotAgent& agent, nav::Place goal) {
  Route& route = routing.route(agent);
  const bool whole = route.is_whole();
  const bool same = std::exchange(route.goal, goal) == goal;
  agent.corner_stale = 1;
  if (!same) agent.drop_via();
  if (route.has_corridor() && (same || (whole && mend_end(routing, agent, goal)))) return true;
  routing.request_path(agent);
  return false;
}

void walk_on(Routing& routing, HotAgent& agent, std::uint32_t count, nav::Place goal) {
  Route& route = routing.route(agent);
  const nav::Mesh& mesh = routing.mesh;
  const bool rests = agent.drive != Drive::path;
  route.goal = goal;
  route.ticket = 0;
  if (count == 0 || rests) {
    nav::Trail trail;
    trail.push_back(agent.place.poly);
    const Vec2 toward = rests ? goal.at : agent.corner.at;
    route.end = nav::raycast(mesh, routing.space.rules(agent), agent.place, toward, &trail).end;
    std::ranges::reverse(trail);
    routing.corridors.assign(route.corridor, {trail.begin(), trail.end()});
  } else {
    const nav::Corridor polys = routing.corridor(agent);
    std::uint32_t last = route.corridor.size - count;
    if (mesh.poly(polys[last]).shape == nav::Shape::link) ++last;
    route.end = {mesh.clamp(polys[last], route.end.at), polys[last]};
    drop_far_end(routing, route.corridor, last);
  }
  agent.drop_via();
  agent.corner_stale = 1;
  if (rests && route.is_whole()) return;
  agent.set(flag::path_cut_short, true);
  routing.request_path(agent);
}

void cut_short(Routing& routing, HotAgent& agent, nav::Place end, std::uint32_t index) {
  Route& route = routing.route(agent);
  drop_far_end(routing, route.corridor, index);
  route.end = end;
  agent.set(flag::path_cut_short, true);
  agent.drop_via();
  routing.set_slot(agent, nowhere);
  agent.corner_stale = 1;
}

}  // namespace throng::sim
