// The public calls that show an agent's path and what it sees. They change nothing.
#include "crowd/motion/avoid.hpp"
#include "crowd/orders/march/marcher.hpp"
#include "crowd/orders/march/membership.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/world.hpp"
#include "nav/locate.hpp"
#include "nav/queries.hpp"
#include "nav/walk.hpp"

namespace throng {

namespace {

/// Adds the way from where the path ends so far to a goal.
void show_rest(const sim::Routing& routing, const sim::HotAgent& agent, nav::Place from,
               nav::Place goal, Path& path) {
  if (from.at == goal.at) return;
  const nav::Rules rules = routing.rules(agent);
  Array<nav::PolyIndex> corridor(routing.store.memory);
  const nav::Place end = nav::find_corridor(routing.mesh, rules, from, goal, corridor);
  const Path rest =
      nav::describe_path(routing.mesh, *rules.filter, corridor, lift(from.at), end.at);
  path.corners.insert(path.corners.end(), rest.corners.begin(), rest.corners.end());
  path.corridor.pop_back();
  path.corridor.insert(path.corridor.end(), rest.corridor.begin(), rest.corridor.end());
  path.end = rest.end;
}

/// Puts the override's corners first, and then the way from its end.
void show_override(const sim::Routing& routing, const sim::HotAgent& agent,
                   const sim::PathOverride& around, Path& path) {
  const nav::Mesh& mesh = routing.mesh;
  const nav::Rules rules = routing.rules(agent);
  path.corners.clear();
  nav::Place place = agent.place;
  path.corridor.assign(1, mesh.detail(place.poly).ref);
  for (const Vec2 corner : around.rest()) {
    nav::Trail trail;
    place = nav::slide(mesh, rules, place, corner, &trail);
    for (const nav::PolyIndex poly : trail) path.corridor.push_back(mesh.detail(poly).ref);
    path.corners.push_back({mesh.to_world(place)});
  }
  show_rest(routing, agent, place, routing.route(agent).end, path);
}

}  // namespace

Result<AgentPath> Crowd::path(AgentId agent) const {
  if (!contains(agent)) return sim::Store::stale(agent);
  const sim::Routing& routing = world_->routing;
  const nav::Mesh& mesh = routing.mesh;
  const sim::HotAgent& own = world_->store.agent(agent.index);
  if (!world_->orders.current(own).needs_path()) return AgentPath{};
  if (!routing.has_path(own)) return AgentPath{PathStatus::planning};

  const sim::Route& route = routing.route(own);
  const sim::Crossing* crossing = crossing_of(world_->traffic, own);
  const Vec3 from = crossing != nullptr ? crossing->exit : own.position();
  Path path = nav::describe_path(mesh, routing.space.filter_of(own), routing.corridor(own), from,
                                 route.end.at);
  path.partial = !route.is_whole() || has_lost_goal(world_->orders, own);
  if (crossing != nullptr) {
    path.corners.insert(path.corners.begin(), {path.start});
    path.corridor.insert(path.corridor.begin(), crossing->link);
    path.start = mesh.to_world(own.position());
  } else if (const auto* around = routing.overrides.find(own, sim::flag::around_blocker)) {
    show_override(routing, own, *around, path);
  }
  if (own.has(sim::flag::marches)) {
    path.partial = path.partial || shortfall_of(world_->orders, own).reason != Reason::none;
    const Vec3 slot = world_->orders.marchers[agent.index].last_slot;
    const nav::Place last = nav::locate_any(mesh, slot, world_->store.settings.placement_reach);
    if (last && is_on_the_way(world_->orders, own)) show_rest(routing, own, route.end, last, path);
  }
  if (route.has_slot() && !path.corners.empty()) {
    path.end = mesh.to_world(lift(route.slot, mesh.height(route.end)));
    if (own.corner.at == route.slot) path.corners.clear();
    if (!path.corners.empty()) path.corners.pop_back();
    path.corners.push_back({path.end});
  }
  nav::measure(path);
  return AgentPath{PathStatus::ready, std::move(path)};
}

Result<AgentInspection> Crowd::inspect(AgentId agent) const {
  if (!contains(agent)) return sim::Store::stale(agent);
  const sim::Store& store = world_->store;
  const sim::Space& space = world_->space;
  const std::uint32_t index = store.cold[agent.index].index;
  AgentInspection seen;
  if (!space.has_footing(store.hot[index])) return seen;

  // An avoidance update on copies.
  sim::HotAgent own = store.hot[index];
  sim::Surroundings surroundings = space.surroundings[agent.index];
  sim::ProximityGrid fresh(store.memory);
  if (!space.grid.is_current(store)) fresh.update(store, {});
  const sim::ProximityGrid& grid = space.grid.is_current(store) ? space.grid : fresh;
  nav::Walls walls;
  nav::find_walls(store.mesh, space.rules(own), own.place, sim::wall_range * own.radius, walls);
  for (const nav::Segment& wall : walls.all()) {
    seen.walls.push_back(
        {store.mesh.to_world(lift(wall.a, own.y)), store.mesh.to_world(lift(wall.b, own.y))});
  }
  sim::Found found;
  find_neighbours(space, grid, index, walls, found);
  for (std::uint32_t k = 0; k < found.count; ++k) {
    seen.neighbours.push_back({store.id_of(store.hot[found.indices[k]]), found.gaps[k]});
  }
  if (own.walks()) {
    if (!own.has(sim::flag::vehicle)) {
      const sim::Avoider avoider{index, &own, &surroundings};
      choose_avoidance(world_->motion, grid, {&avoider, 1}, &seen.samples);
    }
    seen.wanted_velocity = lift(own.intent.desired_velocity());
    seen.chosen_velocity = lift(own.avoidance_velocity());
  }
  return seen;
}

}  // namespace throng
