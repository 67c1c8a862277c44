// Adding and removing agents, and taking over what the game has edited in them.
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

/// Up to `userData`, which the crowd never reads. No padding lies before it but at the very end.
bool same_settings(const dtCrowdAgentParams& a, const dtCrowdAgentParams& b) {
  constexpr std::size_t size = offsetof(dtCrowdAgentParams, queryFilterType) + 1;
  return std::memcmp(&a, &b, size) == 0;
}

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
  added.targetReplanTime = 0;
  show_target(index, {});
  show(index, 0, true);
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
  if (id->index >= holders_.size()) holders_.resize(id->index + 1);
  // Whoever had the slot is gone. After a restored snapshot, it may have had this very handle.
  if (const int former = holders_[id->index].index; former >= 0) {
    record(former).id = {};
    dismiss(former);
  }
  record(index) = {.id = *id, .position = position, .params = params};
  holders_[id->index] = {id->generation, index};
  return {};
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

/// Detour ignores an edited height, and games keep that of a jump there. So it counts only where
/// it leads to floor.
Vec3 Bridge::edited_position(int index) const {
  const Record& kept = record(index);
  const Vec3 edited = to_vec(agent(index).npos);
  const bool is_level = std::fabs(edited.y - kept.position.y) < kept.params.height / 2;
  if (is_level || !std::isfinite(edited.x + edited.y + edited.z)) return edited;
  const Vec3 lowered{edited.x, kept.position.y, edited.z};
  MeshPoint floor = locate(edited, kept.params);
  const bool is_own_floor =
      floor.polygon == 0 || std::fabs(floor.position.y - lowered.y) <= owner_.m_halfExtents[1];
  if (is_own_floor && lowered == kept.position) return lowered;
  if (floor.polygon == 0) floor = locate(lowered, kept.params);
  return {edited.x, floor.position.y, edited.z};
}

void Bridge::take_position(int index) {
  const Record& kept = record(index);
  const AgentState before = crowd_.agent(kept.id)->state;
  const bool has_floor = before != AgentState::off_mesh && before != AgentState::on_link;
  const Vec3 position = has_floor ? edited_position(index) : to_vec(agent(index).npos);
  if (position == kept.position) return;
  note(crowd_.set_position(kept.id, position));
  if (before != AgentState::off_mesh && crowd_.agent(kept.id)->state == AgentState::off_mesh) {
    // As in Detour, one that is put where there is no floor gets as far as the floor leads.
    const QueryOptions options{*crowd_.filter(crowd_.def(kept.id)->filter)};
    const Result<MeshPoint> edge = crowd_.mesh().slide(kept.position, position, options);
    if (edge) crowd_.teleport(kept.id, edge->position);
  }
  // A jump leaves one that had arrived idle, but its request still stands.
  const bool fell_idle =
      before != AgentState::idle && crowd_.agent(kept.id)->state == AgentState::idle;
  if (fell_idle && kept.order != 0) note(send(index, goal_of(kept.target)));
}

void Bridge::take_edits(int index) {
  dtCrowdAgent& edited = agent(index);
  const Record& kept = record(index);
  if (edited.active && !kept.id) {
    // At its last height, so that another one is taken as any edit is.
    note(enlist(index, {edited.npos[0], edited.corridor.m_position[1], edited.npos[2]}));
  }
  if (!edited.active || !kept.id || (is_lent_ && !crowd_.contains(kept.id))) {
    if (edited.active || kept.id) dismiss(index);
    return;
  }
  if (!same_settings(edited.params, kept.params)) note(take_params(index));
  if (to_vec(edited.npos) != kept.position) take_position(index);
  if (to_vec(edited.vel) != kept.velocity) note(crowd_.set_velocity(kept.id, to_vec(edited.vel)));
  Target target = Target::of(edited);
  if (const dtPathCorridor& corridor = edited.corridor; corridor.m_retargeted) {
    const dtPolyRef last = corridor.m_count > 0 ? corridor.m_polygons[corridor.m_count - 1] : 0;
    if (target.is_place()) target = {target.state, last, to_vec(corridor.m_target)};
    edited.corridor.m_retargeted = false;
  }
  if (target == kept.target) return;
  const Status status = take_request(index, target);
  if (!status) show_target(index, kept.target);
  note(status);
}

void Bridge::take_all_edits() {
  spots_.clear();
  for (int index = 0; index < used(); ++index) {
    prefetch_after(index);
    take_edits(index);
    const dtCrowdAgent& each = agent(index);
    const bool stands = each.active && each.state == DT_CROWDAGENT_STATE_WALKING;
    spots_.push_back(stands ? Spot{each.npos[0], each.npos[2]} : Spot{});
  }
}

}  // namespace throng::detour
