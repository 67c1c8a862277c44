// Writing what the crowd beneath has done into the plain fields of the agents.
#include <algorithm>

#include "bridge.hpp"

namespace throng::detour {
namespace {

// Finding corners costs more than a whole step, so it is done when an agent's course has changed.
// Besides, this many agents take their turn in each update, or more if one would have to wait for
// over so many updates.
constexpr int corners_in_turn = 64;
constexpr int longest_corner_wait = 16;

unsigned char state_of(AgentState state, bool on_link) {
  if (on_link) return DT_CROWDAGENT_STATE_OFFMESH;
  return state == AgentState::off_mesh ? DT_CROWDAGENT_STATE_INVALID : DT_CROWDAGENT_STATE_WALKING;
}

/// For an agent that the game has taken over, or left with no request.
Target target_of_own_orders(const AgentInfo& info, const SteeringInfo& steering) {
  if (steering.status == PathStatus::planning) return {DT_CROWDAGENT_TARGET_WAITING_FOR_PATH};
  if (steering.status == PathStatus::ready && info.state != AgentState::idle) {
    const auto polygon = static_cast<dtPolyRef>(steering.end.polygon);
    return {DT_CROWDAGENT_TARGET_VALID, polygon, steering.end.position};
  }
  if (info.order == 0) return {};
  return {DT_CROWDAGENT_TARGET_VELOCITY, 0, steering.wanted_velocity};
}

unsigned char progress_of(const AgentInfo& info, const SteeringInfo& steering) {
  if (info.state == AgentState::off_mesh) return DT_CROWDAGENT_TARGET_REQUESTING;
  return steering.status == PathStatus::planning ? DT_CROWDAGENT_TARGET_WAITING_FOR_PATH
                                                 : DT_CROWDAGENT_TARGET_VALID;
}

}  // namespace

void Bridge::show_all(float dt) {
  const bool mesh_changed = std::exchange(shown_revision_, seen_revision_) != seen_revision_;
  const int wait = std::clamp(used() / corners_in_turn, 1, mesh_changed ? 1 : longest_corner_wait);
  int next_in_turn = static_cast<int>(++updates_ % static_cast<std::uint32_t>(wait));
  for (int index = 0; index < used(); ++index) {
    const bool in_turn = index == next_in_turn;
    if (in_turn) next_in_turn += wait;
    if (record(index).id) show(index, dt, in_turn);
  }
  has_grid_ = false;
}

/// Neighbours are sought only if time has passed: without a step, that would be slow.
void Bridge::show(int index, float dt, bool fresh_corners) {
  dtCrowdAgent& shown = agent(index);
  Record& kept = record(index);
  const AgentInfo info = *crowd_.agent(kept.id);
  std::array<Neighbour, DT_CROWDAGENT_MAX_NEIGHBOURS> near;
  const bool seeks = dt > 0 && kept.params.collisionQueryRange > 0;
  const SteeringInfo steering =
      *crowd_.steering(kept.id, {.neighbours = std::span(near).first(seeks ? near.size() : 0)});

  // Being paused hides that it is on a link.
  const bool on_link = info.state == AgentState::on_link ||
                       (info.state == AgentState::paused && crowd_.crossing(kept.id));
  shown.state = state_of(info.state, on_link);
  write(info.position, shown.npos);
  write(info.velocity, shown.vel);
  write(steering.wanted_velocity, shown.dvel);
  write(steering.chosen_velocity, shown.nvel);
  write(info.position, shown.corridor.m_position);
  shown.targetReplanTime += dt;
  show_progress(index, info, steering);
  holders_[kept.id.index].radius = info.radius;
  if (dt > 0) show_neighbours(shown, info.radius, std::span(near).first(steering.neighbour_count));

  const Course course{steering.aim.x, steering.aim.z, steering.end.position, steering.corridor_size,
                      info.state};
  const bool was_pushed = info.state != AgentState::moving && info.position != kept.position;
  fresh_corners |= was_pushed || course != kept.course;
  kept.course = course;
  kept.position = info.position;
  kept.velocity = info.velocity;
  kept.has_corridor = false;
  kept.has_boundary = false;
  if (fresh_corners) show_corners(index);
}

void Bridge::show_target(int index, const Target& target) {
  dtCrowdAgent& shown = agent(index);
  record(index).target = target;
  shown.targetState = target.state;
  shown.targetRef = target.ref;
  write(target.point, shown.targetPos);
}

void Bridge::show_progress(int index, const AgentInfo& info, const SteeringInfo& steering) {
  dtCrowdAgent& shown = agent(index);
  Record& kept = record(index);
  const bool taken_over =
      info.order != 0 ? info.order != kept.order : info.state == AgentState::idle;
  if (taken_over) kept.order = 0;
  Target target = kept.order != 0 ? kept.target : target_of_own_orders(info, steering);
  if (kept.order != 0 && target.is_place()) target.state = progress_of(info, steering);
  shown.targetReplan = target.state == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH &&
                       (shown.targetReplan || kept.target.state == DT_CROWDAGENT_TARGET_VALID);
  show_target(index, target);

  // A goal on the edge of floor that the filter shuts out may count as lying on either side.
  const bool stops_short =
      steering.partial && (kept.order == 0 || steering.end.polygon != target.ref);
  shown.partial = target.state == DT_CROWDAGENT_TARGET_VALID &&
                  (stops_short || info.state == AgentState::blocked);
  shown.desiredSpeed = target.is_place() ? kept.params.maxSpeed : 0;
  if (target.is_velocity()) shown.desiredSpeed = level_distance(target.point);
}

void Bridge::show_corners(int index) {
  dtCrowdAgent& shown = agent(index);
  Record& kept = record(index);
  shown.ncorners = 0;
  if (shown.state != DT_CROWDAGENT_STATE_WALKING || !kept.target.is_place()) return;
  std::array<SteeringCorner, DT_CROWDAGENT_MAX_CORNERS - 1> corners;
  const SteeringInfo steering = *crowd_.steering(kept.id, {.corners = corners});
  for (const SteeringCorner& corner : std::span(corners).first(steering.corner_count)) {
    const bool reached = level_distance(corner.position, kept.position) <= corner_reach;
    if (shown.ncorners == 0 && reached && !corner.link) continue;
    const int at = shown.ncorners++;
    write(corner.position, &shown.cornerVerts[3 * at]);
    shown.cornerPolys[at] = static_cast<dtPolyRef>(corner.polygon);
    shown.cornerFlags[at] = corner.polygon == 0 ? DT_STRAIGHTPATH_END : 0;
    if (!corner.link) continue;
    shown.cornerFlags[at] = DT_STRAIGHTPATH_OFFMESH_CONNECTION;
    break;
  }
  // When the target's tile has been rebuilt, its polygon has a new ref.
  const auto last = static_cast<dtPolyRef>(steering.end.polygon);
  if (steering.status == PathStatus::ready && !steering.partial && last != kept.target.ref &&
      !mesh_->source().isValidPolyRef(kept.target.ref)) {
    show_target(index, {kept.target.state, last, kept.target.point});
  }
}

void Bridge::show_neighbours(dtCrowdAgent& shown, float radius,
                             std::span<const Neighbour> near) const {
  int count = 0;
  for (const Neighbour& neighbour : near) {
    const Holder* holder = holder_of(neighbour.agent);
    if (holder == nullptr) continue;
    const float apart = neighbour.gap + radius + holder->radius;
    // They come in the order of their gaps, which among unequal bodies is not that of the centres.
    int at = count++;
    for (; at > 0 && shown.neis[at - 1].dist > apart * apart; --at) {
      shown.neis[at] = shown.neis[at - 1];
    }
    shown.neis[at] = {holder->index, apart * apart};
  }
  shown.nneis = count;
}

}  // namespace throng::detour
