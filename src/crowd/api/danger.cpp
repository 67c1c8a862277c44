// The public calls for the crowd's influence map, and for agents that emit or avoid danger.
#include "crowd/world.hpp"

namespace throng {

InfluenceMap& Crowd::influence() { return world_->danger.public_map; }

const InfluenceMap& Crowd::influence() const { return world_->danger.public_map; }

Result<SourceId> Crowd::emit(AgentId agent, LayerId layer, const Stamp& stamp) {
  if (!contains(agent)) return sim::Store::stale(agent);
  return world_->danger.emit(world_->store.agent(agent.index), layer, stamp);
}

Status Crowd::avoid(AgentId agent, LayerId layer, float caution) {
  if (!contains(agent)) return sim::Store::stale(agent);
  return world_->danger.avoid(world_->store.agent(agent.index), layer, caution);
}

Result<DangerPlan> Crowd::danger_plan(AgentId agent) const {
  if (!contains(agent)) return sim::Store::stale(agent);
  const sim::Danger& danger = world_->danger;
  const sim::HotAgent& own = world_->store.agent(agent.index);
  DangerPlan plan;
  if (!own.has(sim::flag::heeds_danger)) return plan;
  const sim::DangerState& state = danger.states[own.handle];
  if (state.order != world_->store.cold_of(own).order) return plan;
  if (const sim::PathOverride* route = danger.route_of(own)) {
    for (const Vec2 corner : route->rest()) {
      plan.route.push_back(danger.mesh.to_world(lift(corner, own.y)));
    }
  }
  if (!state.dodge.active()) return plan;
  for (const Vec2 point : state.dodge.way) {
    plan.dodge.push_back(danger.terrain().to_world(lift(point, own.y)));
  }
  return plan;
}

}  // namespace throng
