// The public calls that add, change, remove and read agents.
#include "crowd/api/bulk.hpp"
#include "crowd/changes.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/world.hpp"

namespace throng {

namespace {

/// How many of this many new agents need a handle that the crowd has never used.
std::size_t new_handles_for(const sim::Store& store, std::size_t count) {
  return count - std::min(count, store.free_handles.size());
}

/// Checks all that `check_new_agent` would, but each def only once.
Status check_new_agents(const sim::World& world, StridedSpan<const Vec3> positions,
                        StridedSpan<const AgentDef> defs) {
  if (!world.status) return world.status;
  const std::size_t count = positions.size();
  if (defs.size() > 1 && defs.size() != count) {
    return fail(ErrorCode::invalid_argument,
                "there are %zu defs for %zu positions: give one for each, one for all, or none",
                defs.size(), count);
  }
  const sim::Store& store = world.store;
  if (count > Crowd::max_agents - store.hot.size() ||
      (count > 0 && store.cold.size() + new_handles_for(store, count - 1) >= Crowd::max_agents)) {
    return fail(ErrorCode::limit, "a crowd holds at most %u agents", Crowd::max_agents);
  }
  for (std::size_t k = 0; k < count; ++k) {
    const Vec3 position = positions.get(k);
    if (!is_sane(position)) return sim::at_entry(k, Check().point("position", position).error());
    if (k >= defs.size()) continue;
    if (const Status status = check_def(world, defs.get(k)); !status) {
      return sim::at_entry(k, status.error());
    }
  }
  return {};
}

/// Grows each array once. Single adds grow them in many small steps, which is most of their cost.
void expect_agents(sim::World& world, std::size_t count) {
  sim::Store& store = world.store;
  const auto set_aside = [](auto& items, std::size_t more) {
    const std::size_t size = items.size();
    sim::grow_to(items, size + more);
    items.resize(size);
  };
  const std::size_t handles = new_handles_for(store, count);
  set_aside(store.hot, count);
  set_aside(store.cold, handles);
  if (handles > 0) reset_agent(world, static_cast<std::uint32_t>(store.cold.size() + handles - 1));
}

}  // namespace

Result<AgentId> Crowd::add(Vec3 position, const AgentDef& def) {
  if (const Status status = check_new_agent(*world_, position, def); !status) return status.error();
  sim::Store& store = world_->store;
  return store.id_of(add_agent(*world_, store.take_handle(), position, def));
}

Status Crowd::add_many(StridedSpan<const Vec3> positions, StridedSpan<const AgentDef> defs,
                       StridedSpan<AgentId> added) {
  sim::ArrayCheck arrays;
  arrays.stride("positions", positions).stride("defs", defs).room("added", added, positions.size());
  if (!arrays.status()) return arrays.status();
  if (Status status = check_new_agents(*world_, positions, defs); !status) return status;
  if (positions.empty()) return {};
  follow_changes(*world_);
  expect_agents(*world_, positions.size());
  sim::Store& store = world_->store;
  AgentDef def;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    if (k < defs.size()) def = defs.get(k);
    const sim::HotAgent& agent = add_agent(*world_, store.take_handle(), positions.get(k), def);
    if (!added.empty()) added.set(k, store.id_of(agent));
  }
  return {};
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
