// Writing what the crowd beneath has done into the plain fields of the agents.
#include <algorithm>
#include <utility>

#include "bridge.hpp"

namespace throng::detour {
namespace {

/// Finding an agent's corners or its neighbours costs more than stepping it, so in a large crowd
/// agents take turns. Corners are also found whenever its course has changed.
class Turns {
 public:
  /// About `in_turn` of `count` have theirs in each update, or more to keep to the longest wait.
  Turns(int count, int in_turn, int longest_wait, std::uint32_t update)
      : wait_(std::clamp(count / in_turn, 1, longest_wait)),
        next_(static_cast<int>(update % static_cast<std::uint32_t>(wait_))) {}

  /// To be asked of each index in order.
  bool is_due(int index) {
    if (index != next_) return false;
    next_ += wait_;
    return true;
  }

 private:
  int wait_;
  int next_;
};

constexpr int agents_in_turn = 256;
constexpr int longest_corner_wait = 16;  // Updates.
constexpr int longest_neighbour_wait = 8;
// Agents that are read at once. Their data is still in the nearest cache when they are shown.
constexpr int batch_size = 32;

unsigned char state_of(AgentState state, bool on_link) {
  if (on_link) return DT_CROWDAGENT_STATE_OFFMESH;
  return state == AgentState::off_mesh ? DT_CROWDAGENT_STATE_INVALID : DT_CROWDAGENT_STATE_WALKING;
}

/// For an agent that the game has taken over, or left with no request.
Target target_of_own_orders(const Seen& info) {
  const SteeringInfo& steering = info.steering;
  if (steering.status == PathStatus::planning) return {DT_CROWDAGENT_TARGET_WAITING_FOR_PATH};
  if (steering.status == PathStatus::ready && info.state != AgentState::idle) {
    const auto polygon = static_cast<dtPolyRef>(steering.end.polygon);
    return {DT_CROWDAGENT_TARGET_VALID, polygon, steering.end.position};
  }
  if (info.order == 0) return {};
  return {DT_CROWDAGENT_TARGET_VELOCITY, 0, steering.wanted_velocity};
}

unsigned char progress_of(const Seen& info) {
  if (info.state == AgentState::off_mesh) return DT_CROWDAGENT_TARGET_REQUESTING;
  return info.steering.status == PathStatus::planning ? DT_CROWDAGENT_TARGET_WAITING_FOR_PATH
                                                      : DT_CROWDAGENT_TARGET_VALID;
}

/// Detour's agents press on to the very point, and games take having no corners for arrival. Ours
/// rest a little short, and go back only when they are pushed a radius further off.
float reach_of(const Record& kept) {
  if (!kept.course.is_at_rest()) return corner_reach;
  const float near = near_enough * kept.params.radius;
  return corner_reach + (kept.short_by <= near ? kept.short_by + kept.params.radius : near);
}

}  // namespace

void Bridge::look_at(std::span<const AgentId> ids, std::span<Seen> seen) const {
  crowd_.read_many(ids, {.positions = {seen, &Seen::position},
                         .velocities = {seen, &Seen::velocity},
                         .states = {seen, &Seen::state},
                         .orders = {seen, &Seen::order},
                         .steering = {seen, &Seen::steering}});
}

void Bridge::show_all(float dt) {
  const bool mesh_changed = std::exchange(shown_revision_, seen_revision_) != seen_revision_;
  ++updates_;
  Turns corners(used(), agents_in_turn, mesh_changed ? 1 : longest_corner_wait, updates_);
  Turns neighbours(used(), agents_in_turn, longest_neighbour_wait, updates_);
  std::array<AgentId, batch_size> ids;
  std::array<Seen, batch_size> seen;
  for (int first = 0; first < used(); first += batch_size) {
    const int end = std::min(first + batch_size, used());
    std::size_t count = 0;
    for (int index = first; index < end; ++index) {
      if (record(index).id) ids[count++] = record(index).id;
    }
    look_at(std::span(ids).first(count), seen);
    const Seen* next = seen.data();
    for (int index = first; index < end; ++index) {
      prefetch_after(index);
      const bool corners_due = corners.is_due(index);
      // Without a step the crowd may not have sorted its bodies, and the search would be slow.
      const bool neighbours_due = neighbours.is_due(index) && dt > 0;
      if (!record(index).id) continue;
      show(index, *next++, dt, corners_due);
      if (neighbours_due) find_neighbours(index);
    }
    for (int index = first; index < end; ++index) {
      if (record(index).id) measure_neighbours(index);
    }
  }
  has_grid_ = false;
}

/// Between two updates.
void Bridge::show(int index) {
  Seen info;
  look_at({&record(index).id, 1}, {&info, 1});
  show(index, info, 0, true);
}

void Bridge::show(int index, const Seen& info, float dt, bool fresh_corners) {
  dtCrowdAgent& shown = agent(index);
  Record& kept = record(index);
  const SteeringInfo& steering = info.steering;

  // Being paused hides that it is on a link.
  const bool on_link = info.state == AgentState::on_link ||
                       (info.state == AgentState::paused && crowd_.crossing(kept.id));
  if (!kept.is_held) kept.state = state_of(info.state, on_link);
  shown.state = kept.state;
  write(info.position, shown.npos);
  write(info.velocity, shown.vel);
  write(steering.wanted_velocity, shown.dvel);
  write(steering.chosen_velocity, shown.nvel);
  write(info.position, shown.corridor.m_position);
  shown.targetReplanTime += dt;
  show_progress(index, info);

  // One that plans has its goal as its only corner.
  const bool plans = steering.status == PathStatus::planning;
  const Vec3 aim = plans ? Vec3{} : steering.aim;
  const Course course{aim.x, aim.z, plans ? kept.goal : steering.end.position,
                      steering.corridor_size, info.state};
  // To walk into the next polygon changes no corner.
  if (kept.course.corridor_size == course.corridor_size + 1) --kept.course.corridor_size;
  const bool was_pushed = info.state != AgentState::moving && info.position != kept.position;
  fresh_corners |= was_pushed || course != kept.course;
  if (course.state != kept.course.state) kept.short_by = level_distance(info.position, course.end);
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

void Bridge::show_progress(int index, const Seen& info) {
  const SteeringInfo& steering = info.steering;
  dtCrowdAgent& shown = agent(index);
  Record& kept = record(index);
  if (info.state == AgentState::off_mesh && info.order == 0) kept.lost_floor = true;
  const bool was_stopped = info.state == AgentState::idle && !kept.lost_floor;
  if (info.order != 0 ? info.order != kept.order : was_stopped) kept.order = 0;
  Target target = kept.order != 0 ? kept.target : target_of_own_orders(info);
  if (kept.order != 0 && target.is_place()) target.state = progress_of(info);
  shown.targetReplan = target.state == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH &&
                       (shown.targetReplan || kept.target.state == DT_CROWDAGENT_TARGET_VALID);
  show_target(index, target);

  // A goal on the edge of floor that the filter shuts out may count as lying on either side.
  const auto stops_short = [&] {
    if (kept.order == 0) return steering.partial;
    return steering.end.polygon != target.ref &&
           (steering.partial || !mesh_->source().isValidPolyRef(target.ref));
  };
  shown.partial = target.state == DT_CROWDAGENT_TARGET_VALID &&
                  (info.state == AgentState::blocked || stops_short());
  shown.desiredSpeed = target.is_place() ? kept.params.maxSpeed : 0;
  if (target.is_velocity()) shown.desiredSpeed = level_distance(target.point);
}

void Bridge::show_corners(int index) {
  dtCrowdAgent& shown = agent(index);
  Record& kept = record(index);
  shown.ncorners = 0;
  if (shown.state != DT_CROWDAGENT_STATE_WALKING || !kept.target.is_place()) return;
  std::array<SteeringCorner, DT_CROWDAGENT_MAX_CORNERS - 1> corners;
  SteeringInfo steering = *crowd_.steering(kept.id, {.corners = corners});
  // Games take having no corners for arrival.
  if (steering.status == PathStatus::planning && kept.order != 0) {
    corners[0] = {kept.goal};
    steering.corner_count = 1;
  }
  const float reach = reach_of(kept);
  for (const SteeringCorner& corner : std::span(corners).first(steering.corner_count)) {
    const bool reached = level_distance(corner.position, kept.position) <= reach;
    if (shown.ncorners == 0 && reached && !corner.link) continue;
    const int at = shown.ncorners++;
    write(corner.position, &shown.cornerVerts[3 * at]);
    shown.cornerPolys[at] = static_cast<dtPolyRef>(corner.polygon);
    shown.cornerFlags[at] = corner.polygon == 0 ? DT_STRAIGHTPATH_END : 0;
    if (!corner.link) continue;
    shown.cornerFlags[at] = DT_STRAIGHTPATH_OFFMESH_CONNECTION;
    break;
  }
  const auto last = static_cast<dtPolyRef>(steering.end.polygon);
  if (steering.status == PathStatus::ready && !steering.partial && last != kept.target.ref) {
    renew_target_ref(index, last);
  }
}

/// When the target's tile has been rebuilt, its polygon has a new ref. While that tile is away, the
/// path ends on some other polygon, to which later tries must not be bound.
void Bridge::renew_target_ref(int index, dtPolyRef last) {
  const Record& kept = record(index);
  if (mesh_->source().isValidPolyRef(kept.target.ref)) return;
  const Target renewed{kept.target.state, last, kept.target.point};
  if (level_distance(goal_of(renewed), kept.goal) > corner_reach) return;
  show_target(index, renewed);
  agent(index).partial = false;
}

}  // namespace throng::detour
