#include "crowd/routing/topology.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t strays_before_search = 2;
constexpr std::uint32_t polygons_ahead = 10;
constexpr std::uint32_t nodes_per_search = 48;
// Each agent is looked at once in this many seconds.
constexpr float round_time = 1;

float walking_cost(const Routing& routing, const HotAgent& agent, nav::Corridor corridor,
                   Vec2 end) {
  const nav::Rules rules = routing.space.rules(agent);
  float total = 0;
  const nav::Rules congested = routing.rules(agent);
  for (std::size_t k = 1; k < corridor.size(); ++k)
    total += congested.congestion_cost(corridor[k - 1], corridor[k]);
  std::uint32_t index = count_of(corridor) - 1;
  nav::each_stretch(routing.mesh, routing.space.filter_of(agent), corridor, agent.place.at, end,
                    [&](Vec2 from, const nav::Corner& corner) {
                      float rate = 0;
                      const std::uint32_t last =
                          corner.kind == nav::CornerKind::end ? 0 : corner.index + 1;
                      for (std::uint32_t k = last; k <= index; ++k) {
                        rate = std::max(rate, rules.cost(routing.mesh.poly(corridor[k])));
                      }
                      total += rate * distance(from, corner.at);
                      index = corner.index;
                      return true;
                    });
  return total;
}

/// A point of the route some polygons ahead, and its polygon's place in the corridor.
nav::Corner rejoining_point(const Routing& routing, const HotAgent& agent) {
  const nav::Corridor corridor = routing.corridor(agent);
  nav::Corner last{routing.route(agent).end.at};
  routing.each_stretch(agent, [&](Vec2, const nav::Corner& corner) {
    last = corner;
    return corner.kind == nav::CornerKind::turn && corridor.size() - corner.index < polygons_ahead;
  });
  if (last.kind == nav::CornerKind::link) ++last.index;
  return last;
}

void improve(Routing& routing, HotAgent& agent) {
  Route& route = routing.route(agent);
  const nav::Corner joint = rejoining_point(routing, agent);
  const nav::Corridor old_way = routing.corridor(agent).subspan(joint.index);
  const nav::Place end{joint.at, old_way.front()};
  if (!routing.search_nearby(routing.rules(agent), agent.place, end, nodes_per_search)) return;
  const nav::Corridor new_way = routing.polys;
  if (std::equal(new_way.begin(), new_way.end(), old_way.begin(), old_way.end()) ||
      walking_cost(routing, agent, new_way, joint.at) >=
          walking_cost(routing, agent, old_way, joint.at)) {
    return;
  }
  routing.corridors.reserve(route.corridor, joint.index + count_of(new_way));
  route.corridor.size = joint.index + count_of(new_way);
  std::copy(new_way.begin(), new_way.end(), routing.corridors.data(route.corridor) + joint.index);
  agent.corner_stale = 1;
}

}  // namespace

void improve_topology(Routing& routing) {
  Store& store = routing.store;
  const std::uint32_t count = count_of(store.cold);
  const float share = std::min(store.clock.dt / round_time, 1.0F);
  const auto looks = static_cast<std::uint32_t>(std::ceil(share * static_cast<float>(count)));
  for (std::uint32_t look = 0; look < looks; ++look) {
    routing.topology_cursor = (routing.topology_cursor + 1) % count;
    Route& route = routing.routes[routing.topology_cursor];
    if (route.strays < strays_before_search || !route.has_corridor()) continue;
    HotAgent& agent = store.agent(routing.topology_cursor);
    if (agent.drive != Drive::path || agent.has(flag::around_blocker | flag::pursues) ||
        store.cold_of(agent).settings.improves_topology == 0) {
      continue;
    }
    // One more stray may be what makes another way better.
    route.strays = strays_before_search - 1;
    improve(routing, agent);
  }
}

}  // namespace throng::sim
