#include "crowd/placement.hpp"

#include "crowd/orders.hpp"
#include "crowd/solids.hpp"
#include "nav/locate.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// A polygon that an agent enters is looked for this far along its corridor.
constexpr std::uint32_t corridor_lookahead = 8;

void follow_trail(World& world, Body& body, const nav::Trail& trail) {
  Mind& mind = world.minds[body.slot];
  CorridorSpan& span = mind.corridor;
  if (span.size == 0) return;
  nav::PolyIndex* polys = world.corridors.data(span);
  for (const nav::PolyIndex poly : trail) {
    const nav::PolyIndex* known = std::find(
        polys + span.size - std::min(span.size, corridor_lookahead), polys + span.size, poly);
    if (known != polys + span.size) {
      body.corners_stale |= static_cast<std::uint8_t>(known + 2 != polys + span.size);
      span.size = static_cast<std::uint32_t>(known - polys) + 1;
    } else if (span.size < span.capacity) {
      polys[span.size++] = poly;
      ++mind.strays;
      mind.shortcut_tried_at = {huge, huge};
      body.corners_stale = 1;
    } else {
      body.news |= news::corridor_lost;
      return;
    }
  }
  if (span.size + CorridorPool::slack > span.capacity) body.news |= news::corridor_full;
}

/// A door may be deeper than the reach, and whoever it closes on must still get out.
nav::Place find_floor(const World& world, const Body& body, Vec3 point) {
  const nav::Rules rules = world.rules(body);
  const Vec3 reach = world.settings.placement_reach;
  if (const nav::Place place = nav::locate(world.mesh, rules, point, reach)) return place;
  const nav::Place under = nav::locate(world.mesh, {rules.filter}, point, reach);
  if (!under) return {};
  return nav::nearest_in_part(world.mesh, rules, point, world.mesh.detail(under.poly).part);
}

}  // namespace

void slide_to(World& world, Body& body, Vec2 to) {
  const float far = distance(body.place.at, to);
  if (far < body.inside) {
    body.inside -= far;
    body.place.at = to;
  } else {
    nav::Trail trail;
    body.place = nav::slide(world.mesh, world.rules(body), body.place, to, &trail);
    body.inside = std::max(world.mesh.depth(body.place.poly, body.place.at), 0.0F);
    if (!trail.empty()) follow_trail(world, body, trail);
  }
  body.y = world.mesh.height(body.place);
}

void put_on_floor(World& world, std::uint32_t slot, Vec3 point) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  const bool was_absent = body.drive == Drive::absent;
  const nav::Place place = find_floor(world, body, point);
  body.place = place ? place : nav::Place{flat(point)};
  body.y = place ? world.mesh.height(place) : point.y;
  body.inside = 0;
  body.corner = body.place.at;
  body.set(trait::near_solid, is_near_solid(world, body));
  world.blockers_stale |= body.has(trait::set_immovable);
  mind.walls_centre = {huge, huge};
  world.grid_stale = true;
  if (!place) {
    nav::Mesh::to_change(world.handle).hold_origin();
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
  if (ended && state != AgentState::on_link) mind.state = state;
}

}  // namespace throng::sim
