// The crowd's public face: showing what an agent sees. It works on copies, and so changes nothing.
#include "crowd/avoid.hpp"

namespace throng {

Result<AgentPath> Crowd::path(AgentId agent) const {
  const sim::World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  const sim::Mind& mind = world.minds[agent.index];
  const sim::Body& body = world.bodies[mind.body];
  const sim::OrderKind kind = mind.order.kind;
  if (kind != sim::OrderKind::move && kind != sim::OrderKind::chase) return AgentPath{};
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const auto survives = [&](nav::PolyIndex poly) { return world.survives(poly); };
  if (corridor.empty() || !std::all_of(corridor.begin(), corridor.end(), survives)) {
    return AgentPath{PathStatus::planning};
  }
  const bool crossing = body.drive == sim::Drive::link;
  const Vec3 from = crossing ? mind.crossing.exit : body.position();
  Path path = nav::describe_path(world.mesh, corridor, from, mind.end.at);
  path.partial = mind.end != mind.goal;
  if (crossing) {
    path.corners.insert(path.corners.begin(), {path.start});
    path.corridor.insert(path.corridor.begin(), mind.crossing.link);
    path.start = world.mesh.to_world(body.position());
    path.length += length(from - body.position());
  }
  return AgentPath{PathStatus::ready, std::move(path)};
}

Result<AgentInspection> Crowd::inspect(AgentId agent) const {
  const sim::World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  sim::Mind mind = world.minds[agent.index];
  sim::Body body = world.bodies[mind.body];
  AgentInspection seen;
  if (!body.on_floor() || !world.survives(body.place.poly)) return seen;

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
