// The public calls that add, change, remove and read agents.
#include "crowd/traffic/links.hpp"
#include "crowd/world.hpp"

namespace throng {

Result<AgentId> Crowd::add(Vec3 position, const AgentDef& def) {
  if (const Status status = check_new_agent(*world_, position, def); !status) return status.error();
  sim::Store& store = world_->store;
  return store.id_of(add_agent(*world_, store.take_handle(), position, def));
}

Status Crowd::remove(AgentId agent) {
  if (!contains(agent)) return sim::Store::stale(agent);
  remove_agent(*world_, world_->store.agent(agent.index));
  return {};
}

Status Crowd::set_def(AgentId agent, const AgentDef& def) {
  if (!contains(agent)) return sim::Store::stale(agent);
  if (Status status = check_def(*world_, def); !status) return status;
  change_def(*world_, world_->store.agent(agent.index), def);
  return {};
}

Result<AgentDef> Crowd::def(AgentId agent) const {
  if (!contains(agent)) return sim::Store::stale(agent);
  return world_->store.def(world_->store.agent(agent.index));
}

Result<AgentInfo> Crowd::agent(AgentId agent) const {
  if (!contains(agent)) return sim::Store::stale(agent);
  return agent_at(agent.index);
}

bool Crowd::contains(AgentId agent) const { return world_->store.contains(agent); }

std::uint32_t Crowd::agent_count() const { return world_->store.agent_count; }

Crowd::AgentRange Crowd::agents() const { return AgentRange(this); }

std::uint32_t Crowd::next_agent_index(std::uint32_t from) const {
  for (; from < world_->store.cold.size(); ++from) {
    if (world_->store.is_used(from)) return from;
  }
  return max_agents;
}

AgentInfo Crowd::agent_at(std::uint32_t index) const {
  const sim::Store& store = world_->store;
  const sim::ColdAgent& cold = store.cold[index];
  const sim::HotAgent& agent = store.hot[cold.index];
  PolygonRef polygon = 0;
  if (agent.drive == sim::Drive::link) {
    polygon = crossing_of(world_->traffic, agent)->link;
  } else if (agent.on_floor() && world_->space.survives(agent.place.poly)) {
    polygon = store.mesh.detail(agent.place.poly).ref;
  }
  return {.id = {index, cold.generation},
          .user_data = cold.settings.user_data,
          .position = store.mesh.to_world(agent.position()),
          .velocity = lift(agent.velocity),
          .facing = lift(agent.facing),
          .radius = agent.radius,
          .state = sim::shown_state(cold.state.get(), agent.flags),
          .order = cold.order,
          .polygon = polygon,
          .cause = store.cause(agent)};
}

}  // namespace throng
