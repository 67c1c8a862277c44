#include "crowd/links.hpp"

#include "crowd/orders.hpp"
#include "crowd/placement.hpp"

namespace throng::sim {

void start_crossing(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  const nav::Mesh& mesh = world.mesh;
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const nav::Corner corner = nav::next_corner(mesh, corridor, body.place.at, mind.end.at);
  body.corners_stale = 1;
  if (corner.kind != nav::CornerKind::link) return;

  const nav::PolyIndex link = corridor[corner.index];
  const nav::Place entry{corner.at, corridor[corner.index + 1]};
  const nav::PolyIndex beyond = corridor[corner.index - 1];
  const nav::Place exit{nav::find_portal(mesh, link, beyond)->a, beyond};
  mind.crossing = {mesh.detail(link).ref, lift(entry.at, mesh.height(entry)),
                   lift(exit.at, mesh.height(exit)), beyond, 0};
  mind.corridor.size = corner.index;
  mind.ticket = 0;
  mind.state = AgentState::on_link;
  set_drive(world, body, Drive::link);
  report(world, slot, EventType::link_started, mind.crossing.link);
}

void move_along_link(Body& body, Crossing& crossing, float dt) {
  Vec3 at = body.position();
  float stride = body.max_speed * dt;
  while (true) {
    const Vec3 target = crossing.entered != 0 ? crossing.exit : crossing.entry;
    const float far = length(target - at);
    if (far > stride) {
      at = at + (target - at) * (stride / far);
      break;
    }
    at = target;
    stride -= far;
    if (std::exchange(crossing.entered, 1) != 0) {
      body.news |= news::over_link;
      break;
    }
  }
  body.velocity = (flat(at) - body.place.at) * (1 / dt);
  body.facing = unit_or(flat(crossing.exit - crossing.entry), body.facing);
  body.place.at = flat(at);
  body.y = at.y;
}

void end_crossing(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  const Crossing crossing = std::exchange(mind.crossing, {});
  report(world, slot, EventType::link_ended, crossing.link);
  if (mind.corridor.size == 0 || !world.mesh.admits(world.rules(body), crossing.exit_poly)) {
    put_on_floor(world, slot, body.position());
    replan(world, slot);
    return;
  }
  body.place.poly = crossing.exit_poly;
  body.inside = 0;
  mind.walls_centre = {huge, huge};
  mind.state = mind.order.id != 0 ? AgentState::moving : AgentState::arrived;
  set_drive(world, body, Drive::path);
}

}  // namespace throng::sim
