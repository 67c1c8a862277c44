#include "crowd/presets.hpp"

namespace throng::sim {

namespace {

/// The place of one on loan that no agent uses, or `none`. `index_of(agent)` names an agent's.
template <class IndexOf>
std::uint32_t find_unused(const Store& store, PresetSet on_loan, IndexOf index_of) {
  for (const HotAgent& agent : store.hot) {
    if (agent.handle != none) on_loan.set(index_of(agent), false);
  }
  return on_loan.first();
}

AvoidanceId unused_avoidance(const World& world) {
  return {find_unused(world.store, world.motion.samplers_on_loan, [&](const HotAgent& agent) {
    return world.store.cold_of(agent).settings.avoidance;
  })};
}

}  // namespace

Result<FilterId> add_filter(World& world, const Filter& filter, Owner owner) {
  Space& space = world.space;
  Result<FilterId> id = space.add_filter(filter);
  if (!id && id.error().code == ErrorCode::limit) {
    const FilterId unused{find_unused(world.store, space.filters_on_loan,
                                      [](const HotAgent& agent) { return agent.filter; })};
    if (space.set_filter(unused, filter)) id = unused;
  }
  if (id) space.filters_on_loan.set(id->index, owner == Owner::imported_agent);
  return id;
}

Result<AvoidanceId> add_avoidance(World& world, const AvoidanceDef& def, Owner owner) {
  Motion& motion = world.motion;
  if (const Status status = check_new_avoidance(world, def); !status) return status.error();
  const bool is_full = motion.samplers.size() == Crowd::max_presets;
  const AvoidanceId id = is_full ? unused_avoidance(world) : *motion.add_avoidance(def);
  if (is_full) motion.set_avoidance(id, def);
  motion.samplers_on_loan.set(id.index, owner == Owner::imported_agent);
  return id;
}

Status check_new_avoidance(const World& world, const AvoidanceDef& def) {
  if (Status status = check_avoidance(def); !status) return status;
  if (world.motion.samplers.size() < Crowd::max_presets || unused_avoidance(world).index != none)
    return {};
  return fail(ErrorCode::limit, "a crowd holds at most %u avoidance presets", Crowd::max_presets);
}

}  // namespace throng::sim
