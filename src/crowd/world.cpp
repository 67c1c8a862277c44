#include "crowd/world.hpp"

#include "crowd/changes.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/kinematic.hpp"
#include "crowd/motion/placement.hpp"
#include "crowd/motion/schedule.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/routing/review.hpp"

namespace throng::sim {

namespace {

Status check_crowd_def(const CrowdDef& def) {
  const Settings settings{def.placement_reach, def.path_budget, def.longest_step};
  if (Status status = check_settings(settings); !status) return status;
  return Check().not_negative("cell_size", def.cell_size).allocator(def.allocator).status();
}

template <class Data>
void take(Data& own, Data& other) {
  own = std::move(other);
}

}  // namespace

World::World(const NavMesh& navmesh, const CrowdDef& def)
    : status(check_crowd_def(def)),
      store(navmesh, def),
      danger(traffic, def),
      phase_times{{{"orders"},
                   {"steer"},
                   {"avoid"},
                   {"contacts"},
                   {"move"},
                   {"events"},
                   {"sort"},
                   {"danger"}}} {}

void World::take_state(World& other) {
  take<StoreData>(store, other.store);
  take<SpaceData>(space, other.space);
  take<MotionData>(motion, other.motion);
  take<RoutingData>(routing, other.routing);
  take<TrafficData>(traffic, other.traffic);
  take<DangerData>(danger, other.danger);
  take<OrdersData>(orders, other.orders);
  events.clear();
  if (store.agent_count > 0) store.hold_origin();
  store.note_all_changed();
  store.restored_in = store.clock.frame;
  space.seen_revision = other.space.seen_revision;
  space.listed_revision = store.shared.revision();
  store.cut_mesh.take(other.store.cut_mesh);
}

Status check_def(const World& world, const AgentDef& def) {
  return check_def(def, count_of(world.space.filters), count_of(world.motion.samplers));
}

Status check_new_agent(const World& world, Vec3 position, const AgentDef& def) {
  if (!world.status) return world.status;
  if (Check check; check.point("position", position).failed()) return check.status();
  if (Status status = check_def(world, def); !status) return status;
  if (std::max(world.store.hot.size(), world.store.cold.size()) < Crowd::max_agents) return {};
  return fail(ErrorCode::limit, "a crowd holds at most %u agents", Crowd::max_agents);
}

void reset_agent(World& world, std::uint32_t handle) {
  world.space.reset_agent(handle);
  world.motion.reset_agent(handle);
  world.routing.reset_agent(handle);
  world.traffic.reset_agent(handle);
  world.orders.reset_agent(handle);
}

HotAgent& add_agent(World& world, std::uint32_t handle, Vec3 position, const AgentDef& def) {
  follow_changes(world);
  reset_agent(world, handle);
  HotAgent& agent = world.store.add(handle);
  stagger_updates(agent);
  world.store.set_def(agent, def);
  follow_host_moved(world.motion, agent);
  follow_turn_radius(world.motion, agent);
  put_on_floor(world.motion, agent, world.store.mesh.to_local(position));
  if (def.holds_post && agent.on_floor()) world.routing.take_post(agent);
  return agent;
}

void remove_agent(World& world, HotAgent& agent) {
  stop_agent(world.orders, agent);
  reset_agent(world, agent.handle);
  world.store.remove(agent);
}

void change_def(World& world, HotAgent& agent, const AgentDef& def) {
  follow_changes(world);
  const HotAgent before = agent;
  world.store.set_def(agent, def);
  follow_host_moved(world.motion, agent);
  follow_turn_radius(world.motion, agent);
  if (agent.radius != before.radius || agent.height != before.height) {
    world.space.surroundings[agent.handle].forget_walls();
  }
  world.store.wake(agent);
  if (def.host_moved && !before.has(flag::kinematic)) stop_agent(world.orders, agent);
  const bool other_filter =
      agent.filter != before.filter ||
      (agent.on_floor() && !world.space.mesh.admits(world.space.rules(agent), agent.place.poly));
  if (other_filter && agent.drive != Drive::link)
    put_on_floor(world.motion, agent, agent.position());
  const bool other_width = world.space.excess(agent.radius) != world.space.excess(before.radius);
  const bool other_post = world.store.state(agent) == AgentState::idle &&
                          def.holds_post != before.has(flag::holds_post);
  const bool holds_velocity = world.orders.current(agent).terms().velocity.has_value();
  if (other_filter || other_width || other_post || holds_velocity) {
    replan(world.orders, agent);
  } else if (agent.height != before.height && agent.on_floor()) {
    review_height(world.routing, agent, before.height);
  }
}

}  // namespace throng::sim
