// Adding and removing agents, and changing their parameters.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>

#include "bridge.hpp"
#include "settings.hpp"

namespace throng::detour {
namespace {

// With fewer agents than this, it is cheap to look through them all for each free index.
constexpr int most_agents_searched = 512;

}  // namespace

/// An edit of `active` can have freed an index below `first_free_`.
bool Bridge::find_free_index() {
  const auto search_from = [&](int index) {
    while (index < capacity_ && agent(index).active) ++index;
    first_free_ = index;
    return index < capacity_;
  };
  return (used() >= most_agents_searched && search_from(first_free_)) || search_from(0);
}

Result<int> Bridge::add(Vec3 position, const dtCrowdAgentParams& params) {
  if (const Status status = check_params(params); !status) return status.error();
  if (!find_free_index()) {
    return Error{ErrorCode::limit, "all " + std::to_string(capacity_) +
                                       " agents are in use: give init a larger maxAgents"};
  }
  const int index = first_free_;
  const MeshPoint place = locate(position, params);
  const auto polygon = static_cast<dtPolyRef>(place.polygon);
  const SharedMesh::Reading reading = follow_mesh({&polygon, 1}, 0);
  if (index >= used()) records_.resize(static_cast<std::size_t>(index) + 1);
  dismiss(index);
  dtCrowdAgent& added = agent(index);
  added.params = params;
  if (const Status status = enlist(index, place.position); !status) return status.error();
  added.active = true;
  added.nneis = 0;
  added.corridor.m_placedOn = 0;
  added.targetReplanTime = 0;
  show_target(index, {});
  show(index);
  return index;
}

Status Bridge::enlist(int index, Vec3 position) {
  const dtCrowdAgentParams& params = agent(index).params;
  if (Status status = check_params(params); !status) return status;
  take_filter(params.queryFilterType);
  AgentDef def = to_def(params, mesh_height_);
  def.user_data = static_cast<std::uint64_t>(index);
  const Result<AgentId> id = crowd_.add(position, def);
  if (!id) return id.error();
  // Whoever had the slot is gone. After a restored snapshot, it may have had this very handle.
  if (const int former = id->index < holders_.size() ? holders_[id->index].index : -1;
      former >= 0) {
    record(former).id = {};
    dismiss(former);
  }
  // One that comes back keeps the state that it was left in, which is no edit.
  record(index) = {.id = *id, .position = position, .state = agent(index).state, .params = params};
  hold_handle(index, *id);
  return {};
}

void Bridge::hold_handle(int index, AgentId id) {
  if (id.index >= holders_.size()) holders_.resize(id.index + 1);
  holders_[id.index] = {id.generation, index};
}

void Bridge::remove(int index) {
  if (index >= used()) return;
  const SharedMesh::Reading reading = mesh_->read();
  dismiss(index);
}

void Bridge::dismiss(int index) {
  const AgentId id = std::exchange(record(index), {}).id;
  if (crowd_.contains(id)) crowd_.remove(id);
  if (index_of(id) >= 0) holders_[id.index] = {};
  agent(index).active = false;
  agent(index).corridor.m_retargeted = false;
  first_free_ = std::min(first_free_, index);
}

Status Bridge::set_params(int index, const dtCrowdAgentParams& params) {
  if (Status status = check_params(params); !status) return status;
  const dtCrowdAgentParams before = std::exchange(agent(index).params, params);
  if (!id_of(index) || same_settings(params, record(index).params)) return {};
  const SharedMesh::Reading reading = mesh_->read();
  Status status = take_params(index);
  if (!status) agent(index).params = before;
  return status;
}

/// Parameters that are refused are put back as they were.
Status Bridge::take_params(int index) {
  Record& kept = record(index);
  dtCrowdAgentParams& params = agent(index).params;
  Status status = check_params(params);
  allow_speed(index, 0);
  if (Result<AgentDef> def = crowd_.def(kept.id); def && status) {
    take_filter(params.queryFilterType);
    carry_changes(to_def(kept.params, mesh_height_), to_def(params, mesh_height_), *def);
    status = crowd_.set_def(kept.id, *def);
  }
  kept.params.userData = params.userData;
  kept.params = params = status ? params : kept.params;
  if (kept.order != 0 && kept.target.is_velocity()) {
    allow_speed(index, level_distance(kept.target.point));
  }
  return status;
}

}  // namespace throng::detour
