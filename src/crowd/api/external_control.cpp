// The public calls by which the host moves, halts and animates agents itself.
#include "crowd/changes.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/kinematic.hpp"
#include "crowd/motion/knocks.hpp"
#include "crowd/orders/control.hpp"
#include "crowd/traffic/links.hpp"

namespace throng {

namespace {

using sim::HotAgent;
using sim::Store;

Status check_call(const Store& store, AgentId agent, const char* name, Vec3 point) {
  if (!store.contains(agent)) return Store::stale(agent);
  return Check().point(name, point).status();
}

Status check_on_link(const Store& store, AgentId agent) {
  if (!store.contains(agent)) return Store::stale(agent);
  if (store.agent(agent.index).drive == sim::Drive::link) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is not on a link", agent.index);
}

Status check_movable(const HotAgent& agent, const char* consequence) {
  if (agent.on_floor() && !agent.has(sim::flag::kinematic)) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is %s, so %s", agent.handle,
              agent.on_floor() ? "host_moved" : "not on the floor", consequence);
}

}  // namespace

Status Crowd::set_position(AgentId agent, Vec3 position) {
  Store& store = world_->store;
  if (Status status = check_call(store, agent, "position", position); !status) return status;
  HotAgent& own = store.agent(agent.index);
  note_placed(world_->motion, own);
  // Compared as the host sees it, since the way to world coordinates and back may round.
  if (position == store.mesh.to_world(own.position())) return {};
  follow_changes(*world_);
  feed_position(world_->orders, own, store.mesh.to_local(position));
  return {};
}

Status Crowd::teleport(AgentId agent, Vec3 position) {
  Store& store = world_->store;
  if (Status status = check_call(store, agent, "position", position); !status) return status;
  follow_changes(*world_);
  sim::teleport(world_->orders, store.agent(agent.index), store.mesh.to_local(position));
  return {};
}

Status Crowd::set_velocity(AgentId agent, Vec3 velocity) {
  Store& store = world_->store;
  if (Status status = check_call(store, agent, "velocity", velocity); !status) return status;
  HotAgent& own = store.agent(agent.index);
  if (own.has(sim::flag::kinematic)) {
    give_velocity(world_->motion, own, flat(velocity));
  } else if (Status status = check_movable(own, "its velocity cannot be set"); !status) {
    return status;
  }
  if (own.on_floor()) own.velocity = flat(velocity);
  store.note_change(own);
  store.wake(own);
  return {};
}

Status Crowd::face(AgentId agent, Vec3 direction) {
  Store& store = world_->store;
  if (Status status = check_call(store, agent, "direction", direction); !status) return status;
  const Vec2 unit = unit_or(flat(direction), {});
  if (unit == Vec2{}) {
    return fail(ErrorCode::invalid_argument, "the direction has no length, seen from above");
  }
  HotAgent& own = store.agent(agent.index);
  if (own.has(sim::flag::vehicle)) place_facing(world_->motion, own, unit);
  if (own.walks() || own.has(sim::flag::knocked)) return {};
  store.cold_of(own).face = unit;
  hold_facing(world_->motion, own);
  store.wake(own);
  return {};
}

Status Crowd::pause(AgentId agent) {
  if (!contains(agent)) return Store::stale(agent);
  set_paused(world_->orders, world_->store.agent(agent.index), true);
  return {};
}

Status Crowd::resume(AgentId agent) {
  if (!contains(agent)) return Store::stale(agent);
  set_paused(world_->orders, world_->store.agent(agent.index), false);
  return {};
}

Status Crowd::knock_back(AgentId agent, Vec3 displacement, float seconds) {
  Store& store = world_->store;
  if (Status status = check_call(store, agent, "displacement", displacement); !status)
    return status;
  if (Check check; check.positive("seconds", seconds).failed()) return check.error();
  HotAgent& own = store.agent(agent.index);
  if (Status status = check_movable(own, "it cannot be knocked back"); !status) return status;
  start_knock(world_->motion, own, flat(displacement), seconds);
  return {};
}

Result<LinkCrossing> Crowd::crossing(AgentId agent) const {
  const Store& store = world_->store;
  if (const Status status = check_on_link(store, agent); !status) return status.error();
  const sim::Crossing& crossing = *crossing_of(world_->traffic, store.agent(agent.index));
  const nav::Mesh& mesh = store.mesh;
  const nav::PolyIndex link = mesh.find(crossing.link);
  const bool exists = link != none && mesh.poly(link).shape == nav::Shape::link;
  return LinkCrossing{crossing.link, exists ? mesh.link(link).def.user_data : 0,
                      mesh.to_world(crossing.entry), mesh.to_world(crossing.exit)};
}

Status Crowd::finish_link(AgentId agent) {
  if (Status status = check_on_link(world_->store, agent); !status) return status;
  follow_changes(*world_);
  land(world_->orders, world_->store.agent(agent.index));
  return {};
}

Status Crowd::abort_link(AgentId agent) {
  if (Status status = check_on_link(world_->store, agent); !status) return status;
  follow_changes(*world_);
  drop_off_link(world_->orders, world_->store.agent(agent.index));
  return {};
}

}  // namespace throng
