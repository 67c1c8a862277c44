#include "crowd/placement.hpp"

#include "crowd/orders.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

void put_on_floor(World& world, std::uint32_t slot, Vec3 point) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  const bool was_absent = body.drive == Drive::absent;
  const nav::Place place =
      nav::locate(world.mesh, world.rules(body), point, world.settings.placement_reach);
  body.place = place ? place : nav::Place{flat(point)};
  body.y = place ? world.mesh.height(place) : point.y;
  body.inside = 0;
  mind.walls_centre = {huge, huge};
  world.grid_stale = true;
  if (!place) {
    set_drive(world, body, Drive::absent);
    body.velocity = {};
    mind.state = AgentState::off_mesh;
    if (!was_absent) report(world, slot, EventType::left_mesh);
    return;
  }
  if (!body.on_floor()) mind.state = AgentState::idle;
  set_drive(world, body, Drive::coast);
  if (was_absent) report(world, slot, EventType::entered_mesh);
}

void replan(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  const bool ended = mind.order.id == 0;
  const AgentState state = mind.state;
  resume_order(world, slot);
  if (ended) mind.state = state;
}

}  // namespace throng::sim
