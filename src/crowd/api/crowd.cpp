// The public calls for the crowd itself: its life, its presets, stepping and snapshots.
#include "throng/crowd.hpp"

#include "crowd/presets.hpp"
#include "crowd/save/hand_over.hpp"
#include "crowd/save/snapshot.hpp"
#include "crowd/step.hpp"

namespace throng {

Crowd::Crowd(const NavMesh& mesh, const CrowdDef& def)
    : world_(create<sim::World>(def.allocator, mesh, def)) {}

Crowd::~Crowd() {
  if (world_ != nullptr) destroy(world_->store.memory, world_);
}

Crowd::Crowd(Crowd&& other) noexcept : world_(std::exchange(other.world_, nullptr)) {}

Crowd& Crowd::operator=(Crowd&& other) noexcept {
  std::swap(world_, other.world_);
  return *this;
}

Status Crowd::status() const { return world_->status; }

NavMesh Crowd::mesh() const { return world_->store.navmesh; }

Result<FilterId> Crowd::add_filter(const Filter& filter) {
  return sim::add_filter(*world_, filter, sim::Owner::host);
}

Status Crowd::set_filter(FilterId id, const Filter& filter) {
  return world_->space.set_filter(id, filter);
}

Result<Filter> Crowd::filter(FilterId id) const {
  if (const Status status = world_->space.check(id); !status) return status.error();
  return world_->space.filters[id.index];
}

Result<AvoidanceId> Crowd::add_avoidance(const AvoidanceDef& def) {
  return sim::add_avoidance(*world_, def, sim::Owner::host);
}

Status Crowd::set_avoidance(AvoidanceId id, const AvoidanceDef& def) {
  return world_->motion.set_avoidance(id, def);
}

Result<AvoidanceDef> Crowd::avoidance(AvoidanceId id) const {
  if (const Status status = world_->motion.check(id); !status) return status.error();
  return world_->motion.samplers[id.index].def();
}

Status Crowd::step(float dt) {
  if (!world_->status) return world_->status;
  if (Check check; check.within("dt", dt, 0, max_dt).failed()) return check.error();
  sim::advance(*world_, dt);
  return {};
}

std::span<const Event> Crowd::events() const { return world_->events; }

StepStats Crowd::stats() const {
  StepStats stats = world_->store.stats;
  stats.phases = world_->phase_times;
  return stats;
}

std::uint64_t Crowd::state_hash() const { return sim::hash_state(*world_); }

std::vector<std::byte> Crowd::save(const SaveOptions& options) const {
  return sim::save(*world_, options);
}

std::size_t Crowd::save_into(std::span<std::byte> buffer, const SaveOptions& options) const {
  return sim::save_into(*world_, buffer, options);
}

Result<RestoreInfo> Crowd::restore(std::span<const std::byte> snapshot,
                                   const RestoreOptions& options) {
  if (!world_->status) return world_->status.error();
  return sim::restore(*world_, snapshot, options);
}

Result<std::vector<std::byte>> Crowd::export_agent(AgentId agent) const {
  const sim::Store& store = world_->store;
  if (!store.contains(agent)) return sim::Store::stale(agent);
  return sim::export_agent(*world_, store.agent(agent.index));
}

Result<ImportInfo> Crowd::import_agent(std::span<const std::byte> exported,
                                       const ImportOptions& options) {
  if (options.quarry && !world_->store.contains(options.quarry)) {
    return sim::Store::stale(options.quarry);
  }
  return sim::import_agent(*world_, exported, options);
}

}  // namespace throng
