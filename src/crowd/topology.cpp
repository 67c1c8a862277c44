// Improving the corridors of agents who were pushed off them, by a short search to rejoin further
// on.
#include "crowd/phases.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t strays_before_search = 2;
constexpr std::uint32_t polygons_ahead = 10;
constexpr std::uint32_t nodes_per_search = 48;
// Each agent is looked at once in this many seconds.
constexpr float round_time = 1;

float walking_cost(const World& world, const Body& body, nav::Corridor corridor, Vec2 end) {
  const nav::Rules rules = world.rules(body);
  float total = 0;
  const nav::Rules tolled = world.route_rules(body, world.minds[body.slot]);
  for (std::size_t k = 1; k < corridor.size(); ++k)
    total += tolled.congestion_cost(corridor[k - 1], corridor[k]);
  std::uint32_t index = count_of(corridor) - 1;
  nav::each_stretch(
      world.mesh, corridor, body.place.at, end, [&](Vec2 from, const nav::Corner& corner) {
        float rate = 0;
        const std::uint32_t last = corner.kind == nav::CornerKind::end ? 0 : corner.index + 1;
        for (std::uint32_t k = last; k <= index; ++k) {
          rate = std::max(rate, rules.cost(world.mesh.poly(corridor[k])));
        }
        total += rate * distance(from, corner.at);
        index = corner.index;
        return true;
      });
  return total;
}

/// A point of the route some polygons ahead, and its polygon's place in the corridor.
nav::Corner rejoining_point(const World& world, const Body& body, const Mind& mind) {
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  nav::Corner last{mind.end.at};
  nav::each_stretch(world.mesh, corridor, body.place.at, mind.end.at,
                    [&](Vec2, const nav::Corner& corner) {
                      last = corner;
                      return corner.kind == nav::CornerKind::turn &&
                             corridor.size() - corner.index < polygons_ahead;
                    });
  if (last.kind == nav::CornerKind::link) ++last.index;
  return last;
}

void improve(World& world, Body& body, Mind& mind) {
  const nav::Corner joint = rejoining_point(world, body, mind);
  const nav::Corridor old_way = world.corridors.view(mind.corridor).subspan(joint.index);
  const nav::Rules rules = world.route_rules(body, mind);
  nav::Search& search = world.local_search;
  search.start(body.place, nav::Search::Direction::from_root);
  search.aim(world.mesh, rules, {joint.at, old_way.front()});
  std::uint32_t budget = nodes_per_search;
  const nav::Search::Outcome outcome = search.finish(world.mesh, rules, budget);
  world.stats.search_nodes += nodes_per_search - budget;
  if (outcome != nav::Search::Outcome::found) return;

  Array<nav::PolyIndex>& new_way = world.poly_list;
  make_room(new_way, nodes_per_search + 1);
  new_way.resize(search.corridor_size(old_way.front()));
  search.write_corridor(old_way.front(), new_way);
  if (std::equal(new_way.begin(), new_way.end(), old_way.begin(), old_way.end()) ||
      walking_cost(world, body, new_way, joint.at) >=
          walking_cost(world, body, old_way, joint.at)) {
    return;
  }
  world.corridors.reserve(mind.corridor, joint.index + count_of(new_way));
  mind.corridor.size = joint.index + count_of(new_way);
  std::copy(new_way.begin(), new_way.end(), world.corridors.data(mind.corridor) + joint.index);
  body.corners_stale = 1;
}

}  // namespace

void improve_topology(World& world) {
  const std::uint32_t count = count_of(world.minds);
  const float share = std::min(world.dt / round_time, 1.0F);
  const auto looks = static_cast<std::uint32_t>(std::ceil(share * static_cast<float>(count)));
  for (std::uint32_t look = 0; look < looks; ++look) {
    world.improvement_cursor = (world.improvement_cursor + 1) % count;
    Mind& mind = world.minds[world.improvement_cursor];
    if (mind.body == none || mind.strays < strays_before_search) continue;
    Body& body = world.bodies[mind.body];
    if (body.drive != Drive::path || body.has(trait::detours) ||
        !body.has(trait::improves_topology))
      continue;
    if (mind.order.kind == OrderKind::chase || mind.corridor.size == 0) continue;
    // One more stray may be what makes another way better.
    mind.strays = strays_before_search - 1;
    improve(world, body, mind);
  }
}

}  // namespace throng::sim
