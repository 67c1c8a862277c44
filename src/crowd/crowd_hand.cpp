// The crowd's public face: the host moving, halting and animating agents itself.
#include "base/check.hpp"
#include "crowd/knocks.hpp"
#include "crowd/links.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/placement.hpp"
#include "crowd/solids.hpp"
#include "nav/locate.hpp"

namespace throng {

namespace {

using sim::Body;
using sim::World;
namespace trait = sim::trait;

// A fed position that the floor leads to within this many radii has been reached. Physics often
// leaves a body a little beyond the floor's edge.
constexpr float fed_slack = 1;

Status check_call(const World& world, AgentId agent, const char* name, Vec3 point) {
  if (!world.contains(agent)) return sim::stale_agent(agent);
  return Check().point(name, point).status();
}

Status check_on_link(const World& world, AgentId agent) {
  if (!world.contains(agent)) return sim::stale_agent(agent);
  if (world.body_of(agent.index).drive == sim::Drive::link) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is not on a link", agent.index);
}

void jump(World& world, std::uint32_t slot, Vec3 point) {
  sim::end_knock(world, slot, false);
  if (world.body_of(slot).drive == sim::Drive::link) sim::leave_link(world, slot);
  sim::put_on_floor(world, slot, point);
  // One whose order has ended is no longer where it arrived, and so is idle.
  sim::resume_order(world, slot);
}

Status set_paused(World& world, AgentId agent, bool paused) {
  if (!world.contains(agent)) return sim::stale_agent(agent);
  sim::set_halt(world, world.body_of(agent.index), trait::paused, paused);
  return {};
}

}  // namespace

Status Crowd::set_position(AgentId agent, Vec3 position) {
  World& world = *world_;
  if (Status status = check_call(world, agent, "position", position); !status) return status;
  Body& body = world.body_of(agent.index);
  // Compared as the host sees it, since the way to world coordinates and back may round.
  if (position == world.mesh.to_world(body.position())) return {};
  sim::follow_changes(world);
  const Vec3 point = world.mesh.to_local(position);
  world.grid_stale = true;
  world.blockers_stale |= body.has(trait::set_immovable);
  body.changed_in = world.frame;
  if (body.drive == sim::Drive::link) {
    body.place.at = flat(point);
    body.y = point.y;
    return {};
  }
  const Vec2 from = body.place.at;
  if (body.on_floor()) sim::slide_to(world, body, flat(point));
  const bool lost = (std::exchange(body.news, 0) & sim::news::corridor_lost) != 0;
  if (!body.on_floor() || distance(body.place.at, flat(point)) > fed_slack * body.radius ||
      std::fabs(body.y - point.y) > body.height) {
    jump(world, agent.index, point);
    return {};
  }
  sim::Mind& mind = world.minds[agent.index];
  if (lost) sim::replan(world, agent.index);
  if (mind.corridor.size != 0) world.corridors.reserve(mind.corridor, mind.corridor.size);
  if (!body.walks() || distance(from, body.place.at) > body.radius / 2) {
    sim::wake(world, body);
    body.set(trait::near_solid, sim::is_near_solid(world, body));
  }
  return {};
}

Status Crowd::teleport(AgentId agent, Vec3 position) {
  World& world = *world_;
  if (Status status = check_call(world, agent, "position", position); !status) return status;
  sim::follow_changes(world);
  world.body_of(agent.index).velocity = {};
  jump(world, agent.index, world.mesh.to_local(position));
  return {};
}

Status Crowd::set_velocity(AgentId agent, Vec3 velocity) {
  World& world = *world_;
  if (Status status = check_call(world, agent, "velocity", velocity); !status) return status;
  Body& body = world.body_of(agent.index);
  if (!body.on_floor() || body.has(trait::host_moved)) {
    return fail(ErrorCode::invalid_argument, "agent %u is %s, so its velocity cannot be set",
                agent.index, body.on_floor() ? "host_moved" : "not on the floor");
  }
  body.velocity = flat(velocity);
  world.grid_stale = true;
  sim::wake(world, body);
  return {};
}

Status Crowd::face(AgentId agent, Vec3 direction) {
  World& world = *world_;
  if (Status status = check_call(world, agent, "direction", direction); !status) return status;
  if (unit_or(flat(direction), {}) == Vec2{}) {
    return fail(ErrorCode::invalid_argument, "the direction has no length, seen from above");
  }
  Body& body = world.body_of(agent.index);
  if (body.walks() || body.has(trait::knocked)) return {};
  body.wanted = unit_or(flat(direction), {});
  sim::wake(world, body);
  return {};
}

Status Crowd::pause(AgentId agent) { return set_paused(*world_, agent, true); }

Status Crowd::resume(AgentId agent) { return set_paused(*world_, agent, false); }

Status Crowd::knock_back(AgentId agent, Vec3 displacement, float seconds) {
  World& world = *world_;
  if (Status status = check_call(world, agent, "displacement", displacement); !status)
    return status;
  if (Check check; check.positive("seconds", seconds).failed()) return check.error();
  const Body& body = world.body_of(agent.index);
  if (!body.on_floor() || body.has(trait::host_moved)) {
    return fail(ErrorCode::invalid_argument, "agent %u is %s, so it cannot be knocked back",
                agent.index, body.on_floor() ? "host_moved" : "not on the floor");
  }
  sim::start_knock(world, agent.index, flat(displacement), seconds);
  return {};
}

Result<LinkCrossing> Crowd::crossing(AgentId agent) const {
  const World& world = *world_;
  if (const Status status = check_on_link(world, agent); !status) return status.error();
  const sim::Crossing& crossing = *sim::crossing_of(world, agent.index);
  const nav::PolyIndex link = world.mesh.find(crossing.link);
  const bool exists = link != none && world.mesh.poly(link).shape == nav::Shape::link;
  return LinkCrossing{crossing.link, exists ? world.mesh.link(link).def.user_data : 0,
                      world.mesh.to_world(crossing.entry), world.mesh.to_world(crossing.exit)};
}

Status Crowd::finish_link(AgentId agent) {
  if (Status status = check_on_link(*world_, agent); !status) return status;
  sim::follow_changes(*world_);
  sim::finish_crossing(*world_, agent.index);
  return {};
}

Status Crowd::abort_link(AgentId agent) {
  World& world = *world_;
  if (Status status = check_on_link(world, agent); !status) return status;
  sim::follow_changes(world);
  Body& body = world.body_of(agent.index);
  body.velocity = {};
  // Over a chasm, the nearest floor is one of the link's own ends.
  const sim::Crossing crossing = *sim::crossing_of(world, agent.index);
  Vec3 point = body.position();
  if (!nav::locate(world.mesh, world.rules(body), point, world.settings.placement_reach)) {
    point = length(crossing.entry - point) <= length(crossing.exit - point) ? crossing.entry
                                                                            : crossing.exit;
  }
  jump(world, agent.index, point);
  return {};
}

}  // namespace throng
