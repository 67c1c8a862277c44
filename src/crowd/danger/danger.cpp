#include "crowd/danger/danger.hpp"

namespace throng::sim {

Danger::Danger(Traffic& below, const CrowdDef& def)
    : DangerData(def.allocator),
      store(below.store),
      space(below.space),
      routing(below.routing),
      traffic(below),
      mesh(below.mesh),
      public_map(store.navmesh, {def.cell_size, def.tasks, def.allocator}),
      map(influence::Map::of(public_map)) {
  map.give_to_crowd(mesh, {&store.cut_mesh.obstacles(), &space.obstacles.moving()});
}

DangerState& Danger::heed(HotAgent& agent) {
  if (agent.has(flag::heeds_danger)) return states[agent.handle];
  agent.set(flag::heeds_danger, true);
  return states.put({.handle = agent.handle});
}

Status Danger::avoid(HotAgent& agent, LayerId layer, float caution) {
  if (Status status = map.check(layer); !status) return status;
  if (Check check; check.within("caution", caution, 0, highest_caution).failed()) {
    return check.status();
  }
  DangerState& state = heed(agent);
  SmallList<Avoided, Crowd::max_avoided_layers> kept;
  for (const Avoided& one : state.avoided()) {
    if (one.layer == layer && one.caution == caution) return {};
    if (one.layer != layer && map.contains(one.layer)) kept.push_back(one);
  }
  if (caution > 0 && kept.full()) {
    return fail(ErrorCode::limit, "an agent avoids at most %u layers", Crowd::max_avoided_layers);
  }
  if (caution > 0) kept.push_back({layer, caution});
  std::ranges::copy(kept, state.layers.begin());
  state.layer_count = kept.size();
  state.route_lost = 1;
  state.review_at = store.clock.time;
  return {};
}

Result<SourceId> Danger::emit(const HotAgent& agent, LayerId layer, const Stamp& stamp) {
  Result<SourceId> source = map.add_source(layer, mesh.to_world(agent.position()), stamp,
                                           {.motion = {lift(agent.velocity), lift(agent.facing)},
                                            .user_data = store.cold_of(agent).settings.user_data});
  if (source) attach(store.id_of(agent), *source);
  return source;
}

bool Danger::attach(AgentId agent, SourceId source) {
  if (!map.attach_to_agent(source.index)) return false;
  const auto after = std::ranges::upper_bound(emitters, agent.index, {}, &AgentId::index);
  emitted.insert(emitted.begin() + (after - emitters.begin()), source);
  emitters.insert(after, agent);
  return true;
}

std::span<const SourceId> Danger::sources_of(std::uint32_t handle) const {
  const auto first = std::ranges::lower_bound(emitters, handle, {}, &AgentId::index);
  const auto last =
      std::find_if(first, emitters.end(), [&](AgentId id) { return id.index != handle; });
  return {emitted.begin() + (first - emitters.begin()), static_cast<std::size_t>(last - first)};
}

}  // namespace throng::sim
