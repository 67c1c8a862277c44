// The crowd's public face: showing what an agent sees. It works on copies, and so changes nothing.
#include "crowd/avoid.hpp"
#include "crowd/links.hpp"
#include "crowd/orders.hpp"
#include "nav/queries.hpp"
#include "nav/walk.hpp"

namespace throng {

namespace {

/// Puts the detour's corners first, and then the way from its end.
void show_detour(const sim::World& world, const sim::Body& body, const sim::Detour& detour,
                 Path& path) {
  const sim::Mind& mind = world.minds[body.slot];
  const nav::Rules rules = world.route_rules(body, mind);
  path.corners.clear();
  nav::Place place = body.place;
  path.corridor.assign(1, world.mesh.detail(place.poly).ref);
  for (std::uint32_t k = detour.next; k < detour.count; ++k) {
    nav::Trail trail;
    place = nav::slide(world.mesh, rules, place, detour.corners[k], &trail);
    for (const nav::PolyIndex poly : trail) path.corridor.push_back(world.mesh.detail(poly).ref);
    path.corners.push_back({world.mesh.to_world(place)});
  }
  if (place.at == mind.end.at) return;
  Array<nav::PolyIndex> corridor(world.memory);
  const nav::Place end = nav::find_corridor(world.mesh, rules, place, mind.end, corridor);
  const Path rest = nav::describe_path(world.mesh, corridor, lift(place.at), end.at);
  path.corners.insert(path.corners.end(), rest.corners.begin(), rest.corners.end());
  path.corridor.pop_back();
  path.corridor.insert(path.corridor.end(), rest.corridor.begin(), rest.corridor.end());
}

}  // namespace

Result<AgentPath> Crowd::path(AgentId agent) const {
  const sim::World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  const sim::Mind& mind = world.minds[agent.index];
  const sim::Body& body = world.bodies[mind.body];
  const sim::OrderKind kind = mind.order.kind;
  if (kind != sim::OrderKind::move && kind != sim::OrderKind::chase) return AgentPath{};
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const auto survives = [&](nav::PolyIndex poly) { return world.survives(poly); };
  if (corridor.empty() || !world.doors_cover_mesh() ||
      !std::all_of(corridor.begin(), corridor.end(), survives)) {
    return AgentPath{PathStatus::planning};
  }
  const sim::Crossing* crossing =
      body.drive == sim::Drive::link ? sim::crossing_of(world, agent.index) : nullptr;
  const Vec3 from = crossing != nullptr ? crossing->exit : body.position();
  Path path = nav::describe_path(world.mesh, corridor, from, mind.end.at);
  path.partial = mind.end != mind.goal || sim::has_lost_goal(world, mind);
  if (crossing != nullptr) {
    path.corners.insert(path.corners.begin(), {path.start});
    path.corridor.insert(path.corridor.begin(), crossing->link);
    path.start = world.mesh.to_world(body.position());
  } else if (body.has(sim::trait::detours) && !body.has(sim::trait::aside)) {
    show_detour(world, body, world.detours[mind.detour], path);
  }
  if (mind.has_stand() && !path.corners.empty()) {
    path.end = world.mesh.to_world(lift(mind.stand, world.mesh.height(mind.end)));
    if (body.corner == mind.stand) path.corners.clear();
    if (!path.corners.empty()) path.corners.pop_back();
    path.corners.push_back({path.end});
  }
  nav::measure(path);
  return AgentPath{PathStatus::ready, std::move(path)};
}

Result<AgentInspection> Crowd::inspect(AgentId agent) const {
  const sim::World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  sim::Mind mind = world.minds[agent.index];
  sim::Body body = world.bodies[mind.body];
  AgentInspection seen;
  if (!body.on_floor() || !world.survives(body.place.poly) || !world.doors_cover_mesh())
    return seen;

  sim::Grid fresh(world.memory);
  if (world.grid_stale) {
    fresh.lay_out(world.bodies, world.mesh.bounds());
    fresh.build(world.bodies, {});
  }
  const sim::Grid& grid = world.grid_stale ? fresh : world.grid;
  sim::update_walls(world, body, mind);
  for (const nav::Segment& wall : mind.walls.all()) {
    seen.walls.push_back(
        {world.mesh.to_world(lift(wall.a, body.y)), world.mesh.to_world(lift(wall.b, body.y))});
  }
  sim::Found found;
  sim::find_neighbours(world, grid, mind.body, mind, found);
  for (std::uint32_t k = 0; k < found.count; ++k) {
    seen.neighbours.push_back({world.id_of(world.bodies[found.bodies[k]].slot), found.gaps[k]});
  }
  if (body.walks()) {
    const Vec2 wanted = body.wanted * body.wanted_speed;
    seen.wanted_velocity = lift(wanted);
    seen.chosen_velocity =
        lift(rotate(wanted, sim::think(world, grid, mind.body, body, mind, &seen.samples)));
  }
  return seen;
}

}  // namespace throng
