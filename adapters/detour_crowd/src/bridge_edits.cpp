// Taking over what the game has edited in its agents, by the rules of Detour's own update.
#include <cmath>

#include "bridge.hpp"
#include "settings.hpp"

namespace throng::detour {
namespace {

// Detour's corridors follow a move over this many polygons.
constexpr int most_polygons_visited = 16;

}  // namespace

/// Where Detour's slide over the floor toward a point ends. The point's height is not read.
MeshPoint Bridge::slide(MeshPoint from, Vec3 to, const dtCrowdAgentParams& params) const {
  std::array<float, 3> start{};
  std::array<float, 3> end{};
  std::array<float, 3> reached{};
  write(from.position, start.data());
  write({to.x, from.position.y, to.z}, end.data());
  std::array<dtPolyRef, most_polygons_visited> visited{};
  int count = 0;
  const dtStatus status =
      query_.moveAlongSurface(static_cast<dtPolyRef>(from.polygon), start.data(), end.data(),
                              &owner_.m_filters[params.queryFilterType], reached.data(),
                              visited.data(), &count, most_polygons_visited);
  if (dtStatusFailed(status) || count == 0) return from;
  const dtPolyRef last = visited[static_cast<std::size_t>(count - 1)];
  return {goal_of({.ref = last, .point = to_vec(reached.data())}), last};
}

/// A reset of the corridor puts the agent on the polygon that it names. From there, or from where
/// it stood, it slides to `npos`.
void Bridge::take_position(int index) {
  const Record& kept = record(index);
  dtCrowdAgent& edited = agent(index);
  const dtPolyRef placed_on = std::exchange(edited.corridor.m_placedOn, 0);
  const bool is_placed = mesh_->source().isValidPolyRef(placed_on);
  const AgentInfo before = *crowd_.agent(kept.id);
  const bool has_floor = before.state != AgentState::off_mesh && !crowd_.crossing(kept.id);
  Vec3 position = to_vec(edited.npos);
  if ((has_floor || is_placed) && std::isfinite(position.x + position.z)) {
    MeshPoint from{before.position, before.polygon};
    if (is_placed) {
      from = {goal_of({.ref = placed_on, .point = to_vec(edited.corridor.m_position)}), placed_on};
    } else if (!mesh_->source().isValidPolyRef(static_cast<dtPolyRef>(from.polygon))) {
      from = locate(position, kept.params);
    }
    const bool is_still = level_distance(position, from.position) == 0;
    position = is_still ? from.position : slide(from, position, kept.params).position;
    if (!is_placed && !closed_doors_.empty()) {
      const Result<RayHit> ray =
          crowd_.raycast(before.position, position, {.filter = crowd_.def(kept.id)->filter});
      if (ray) position = ray->end.position;
    }
  }
  const bool leaves_link = is_placed && crowd_.crossing(kept.id);
  note(leaves_link ? crowd_.teleport(kept.id, position) : crowd_.set_position(kept.id, position));
  // A jump leaves one that had arrived idle, but its request still stands.
  const bool fell_idle =
      before.state != AgentState::idle && crowd_.agent(kept.id)->state == AgentState::idle;
  if (fell_idle && kept.order != 0) note(send(index, goal_of(kept.target)));
}

/// Detour moves only those whose state is WALKING. The others stand where they are.
void Bridge::take_state(int index) {
  Record& kept = record(index);
  const bool holds = agent(index).state != DT_CROWDAGENT_STATE_WALKING;
  if (!holds && kept.state == DT_CROWDAGENT_STATE_OFFMESH && crowd_.crossing(kept.id)) {
    crowd_.finish_link(kept.id);
  }
  kept.state = agent(index).state;
  if (holds == kept.is_held) return;
  kept.is_held = holds;
  AgentDef def = *crowd_.def(kept.id);
  if (holds) {
    kept.was_immovable = def.immovable;
    crowd_.set_velocity(kept.id, {});
  }
  def.immovable = holds || kept.was_immovable;
  crowd_.set_def(kept.id, def);
  note(holds ? crowd_.pause(kept.id) : crowd_.resume(kept.id));
}

void Bridge::take_edits(int index) {
  dtCrowdAgent& edited = agent(index);
  const Record& kept = record(index);
  if (edited.active && !kept.id) {
    // At its last height, as an edited one is not read.
    note(enlist(index, {edited.npos[0], edited.corridor.m_position[1], edited.npos[2]}));
  }
  if (!edited.active || !kept.id || (is_lent_ && !crowd_.contains(kept.id))) {
    if (edited.active || kept.id) dismiss(index);
    return;
  }
  if (!same_settings(edited.params, kept.params)) note(take_params(index));
  if (to_vec(edited.npos) != kept.position || edited.corridor.m_placedOn != 0) take_position(index);
  if (edited.state != kept.state) take_state(index);
  if (to_vec(edited.vel) != kept.velocity && !kept.is_held) {
    note(crowd_.set_velocity(kept.id, to_vec(edited.vel)));
  }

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
