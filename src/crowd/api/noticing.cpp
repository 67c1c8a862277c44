// The public calls by which agents watch for others.
#include "crowd/world.hpp"

namespace throng {

Status Crowd::watch(AgentId agent, const WatchOptions& options) {
  if (!contains(agent)) return sim::Store::stale(agent);
  if (Status status = sim::check_watch(options); !status) return status;
  world_->space.watchers.watch(world_->store, world_->store.agent(agent.index), options);
  return {};
}

Status Crowd::stop_watching(AgentId agent) {
  if (!contains(agent)) return sim::Store::stale(agent);
  world_->space.watchers.stop(world_->store, world_->store.agent(agent.index));
  return {};
}

Status Crowd::find_noticed(AgentId agent, std::vector<AgentId>& found) const {
  if (!contains(agent)) return sim::Store::stale(agent);
  found.clear();
  const sim::AgentTable<sim::Watcher>& watchers = world_->space.watchers.table();
  if (!watchers.has(agent.index)) return {};
  for (const sim::Noticed& one : watchers[agent.index].noticed) {
    if (contains(one.agent)) found.push_back(one.agent);
  }
  return {};
}

}  // namespace throng
