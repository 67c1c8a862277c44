#include "crowd/routing/coarse_route.hpp"

#include "nav/crossing.hpp"
#include "nav/landmarks.hpp"

namespace throng::sim {

namespace {

// It is laid again once a second, and reaches this many seconds ahead, besides the room to stop.
constexpr float coarse_reach = 1.2F;

using CoarseCorridor = SmallList<nav::PolyIndex, 16>;

struct Onward {
  nav::Place place;
  float left = huge;  ///< The heuristic from there.
};

/// It enters no ground that costs more than its own, and none where it might not fit.
Onward best_portal(const nav::Mesh& mesh, const nav::Rules& rules, const CoarseCorridor& passed,
                   Vec2 from, nav::Place goal) {
  const nav::Poly& own = mesh.poly(passed.back());
  Onward best;
  float least = huge;
  for (const nav::Edge& side : mesh.sides(passed.back())) {
    if (!mesh.admits(rules, side.neighbour) || passed.contains(side.neighbour)) continue;
    const nav::Poly& beyond = mesh.poly(side.neighbour);
    if (rules.cost(beyond) > rules.cost(own) || beyond.narrowest < rules.width) continue;
    const nav::Place place{nav::shortest_crossing(side.a, side.b, from, goal.at), side.neighbour};
    const float left = nav::least_length(mesh, place, goal);
    if (const float whole = distance(from, place.at) + left; whole < least) {
      least = whole;
      best = {place, left};
    }
  }
  return best;
}

}  // namespace

std::uint32_t lay_coarse_route(Routing& routing, HotAgent& agent) {
  const nav::Mesh& mesh = routing.mesh;
  const nav::Rules rules = routing.rules(agent);
  Route& route = routing.route(agent);
  const float reach =
      coarse_reach * agent.max_speed + square(agent.max_speed) / (2 * planned_braking(agent));
  CoarseCorridor polys;
  polys.push_back(agent.place.poly);
  nav::Place end = agent.place;
  // The heuristic is only as exact as a polygon is large, so it may rise by a stride or two.
  const float most_left = nav::least_length(mesh, end, route.goal) + reach / 2;
  const bool fits = mesh.poly(end.poly).narrowest >= rules.width;
  while (fits && end.poly != route.goal.poly && !polys.full() &&
         distance(agent.place.at, end.at) < reach) {
    const Onward onward = best_portal(mesh, rules, polys, end.at, route.goal);
    if (onward.left > most_left) break;
    end = onward.place;
    polys.push_back(end.poly);
  }
  if (fits && end.poly == route.goal.poly) end = route.goal;
  std::ranges::reverse(polys);
  routing.take_corridor(agent, {polys.begin(), polys.end()}, end);
  route.is_coarse = 1;
  routing.request_path(agent);
  agent.set(flag::path_unchecked, false);
  return polys.size();
}

}  // namespace throng::sim
