// Serving Detour's requests, which stand until they are replaced, with Throng's orders, which end.
#include <algorithm>

#include "bridge.hpp"

namespace throng::detour {
namespace {

// One that rests is left alone by a request whose goal has moved by less than this many radii.
constexpr float least_move = 0.05F;
// `least_move` grows by this share of how far short others have kept the agent. So a pack does not
// surge each time that it jostles its target.
constexpr float jostle_share = 0.25F;
// In radii. One that came to rest short goes on, unless somebody is this near in front.
constexpr float blocking_gap = 1;
// Seconds between looks at those who rest, and between two tries of one of them.
constexpr float check_period = 0.25F;
constexpr float retry_period = 1;
// A velocity that is scaled to `maxSpeed` can come out a little above it.
constexpr float speed_rounding = 1.001F;

}  // namespace

Status Bridge::request(int index, const Target& target) {
  // Most requests bring no polygon that has not been seen.
  const bool is_news = target.ref != 0 && target.ref != agent(index).targetRef;
  const SharedMesh::Reading reading = is_news ? follow_mesh({&target.ref, 1}, 0) : mesh_->read();
  if (crowd_.contains(id_of(index))) return take_request(index, target);
  // It counts if the agent is enlisted later.
  agent(index).targetState = target.state;
  agent(index).targetRef = target.ref;
  write(target.point, agent(index).targetPos);
  return {};
}

Status Bridge::take_request(int index, const Target& target) {
  Record& kept = record(index);
  Status status;
  if (target.is_velocity()) {
    status = drive(index, target.point);
  } else if (const Vec3 goal = goal_of(target); target.is_place() && !is_served(index, goal)) {
    status = send(index, goal);
  }
  // Detour accepts a target that has no floor, and drops it in the next update.
  const bool is_lost = !status && status.error().code == ErrorCode::off_mesh;
  if (!status && !is_lost) return status;
  note(status);
  if (is_lost || (!target.is_place() && !target.is_velocity())) {
    crowd_.stop(kept.id);
    kept.order = 0;
  }
  if (!target.is_velocity()) allow_speed(index, 0);
  show_target(index, target);
  agent(index).corridor.m_retargeted = false;
  kept.has_corridor = false;
  return {};
}

Vec3 Bridge::goal_of(const Target& target) const {
  std::array<float, 3> point{};
  write(target.point, point.data());
  std::array<float, 3> nearest{};
  const dtStatus status =
      query_.closestPointOnPoly(target.ref, point.data(), nearest.data(), nullptr);
  return dtStatusSucceed(status) ? to_vec(nearest.data()) : target.point;
}

/// Whether a new order would only disturb the agent.
bool Bridge::is_served(int index, Vec3 goal) const {
  const Record& kept = record(index);
  if (kept.order == 0 || !kept.target.is_place()) return false;
  const AgentInfo info = *crowd_.agent(kept.id);
  if (info.order != 0) return info.order == kept.order && goal == kept.goal;
  const bool arrived = info.state == AgentState::arrived;
  const float short_by = arrived ? kept.short_by : 0;
  return (arrived || info.state == AgentState::nearest) &&
         distance(goal, kept.goal) <= least_move * info.radius + jostle_share * short_by;
}

Status Bridge::send(int index, Vec3 goal) {
  Record& kept = record(index);
  const Result<OrderId> order = crowd_.move_to(kept.id, goal);
  if (!order) return order.error();
  kept.order = *order;
  kept.goal = goal;
  kept.last_end.reset();
  kept.lost_floor = false;
  kept.ways_when_ordered = ways_version_;
  agent(index).targetReplanTime = 0;
  return {};
}

Status Bridge::drive(int index, Vec3 velocity) {
  Record& kept = record(index);
  const bool holds_one =
      kept.order != 0 && kept.target.is_velocity() && crowd_.agent(kept.id)->order == kept.order;
  if (holds_one && velocity == kept.target.point) return {};
  const Result<OrderId> order = crowd_.hold_velocity(kept.id, velocity);
  if (!order) return order.error();
  kept.order = *order;
  allow_speed(index, level_distance(velocity));
  return {};
}

/// Raises the agent's top speed to `speed` if that is above `maxSpeed`, or else puts it back.
void Bridge::allow_speed(int index, float speed) {
  Record& kept = record(index);
  const bool too_fast = speed > speed_rounding * kept.params.maxSpeed;
  if (!too_fast && kept.raised_speed == 0) return;
  Result<AgentDef> def = crowd_.def(kept.id);
  if (!def) return;
  if (kept.raised_speed == 0 || def->max_speed != kept.raised_speed) {
    kept.usual_speed = def->max_speed;
  }
  def->max_speed = std::clamp(too_fast ? speed : 0, kept.usual_speed, max_coordinate);
  kept.raised_speed = too_fast ? def->max_speed : 0;
  crowd_.set_def(kept.id, *def);
}

/// An order that the game gave to the crowd beneath may have come and gone within one step.
void Bridge::notice_takeovers() {
  for (const Event& event : crowd_.events()) {
    const int index = index_of(event.agent);
    if (index < 0 || !ends_order(event.type)) continue;
    OrderId& order = record(index).order;
    if (event.order > order || (event.order == order && event.type == EventType::replaced)) {
      order = 0;
    } else if (event.order == order && crowd_.contains(event.agent)) {
      record(index).last_end = crowd_.steering(event.agent)->end.position;
    }
  }
}

bool Bridge::has_room_ahead(int index, Vec3 position) const {
  const dtCrowdAgent& resting = agent(index);
  const Vec3 corner = to_vec(resting.cornerVerts);
  const Vec3 way{corner.x - position.x, 0, corner.z - position.z};
  const auto blocks = [&](const dtCrowdNeighbour& neighbour) {
    if (neighbour.idx < 0 || neighbour.idx >= used()) return false;
    const dtCrowdAgent& other = agent(neighbour.idx);
    const Vec3 offset{other.npos[0] - position.x, 0, other.npos[2] - position.z};
    const float radii = resting.params.radius + other.params.radius;
    return level_distance(offset) < radii + blocking_gap * resting.params.radius &&
           offset.x * way.x + offset.z * way.z > 0 &&
           std::fabs(offset.x * way.z - offset.z * way.x) < radii * level_distance(way);
  };
  // The game may have written anything over the list.
  const int listed = std::clamp(resting.nneis, 0, DT_CROWDAGENT_MAX_NEIGHBOURS);
  return resting.ncorners > 0 && std::none_of(resting.neis, resting.neis + listed, blocks);
}

/// Detour's agents press on for ever. Ours rest, and so are sent again when that may get them on.
bool Bridge::should_go_again(int index) const {
  const Record& kept = record(index);
  const AgentState state = kept.course.state;
  if (state == AgentState::blocked || state == AgentState::idle) return true;
  if (!kept.course.is_at_rest()) return false;
  if (state == AgentState::nearest && crowd_.agent(kept.id)->cause.reason == Reason::obstacle)
    return true;
  // A change of the mesh or a restored snapshot has left it with no path, or with another.
  if (kept.course.corridor_size == 0 || kept.last_end != kept.course.end) return true;
  // A goal whose floor has gone counts as reached at any other floor that is near.
  if (kept.ways_when_ordered != ways_version_ &&
      (state == AgentState::nearest || level_distance(kept.course.end, kept.goal) > corner_reach)) {
    return true;
  }
  // One that got there and was pushed away afterwards goes back by itself.
  return kept.short_by > near_enough * kept.params.radius && has_room_ahead(index, kept.position);
}

void Bridge::note_closed_doors() {
  std::vector<DoorId> closed = crowd_.doors();
  std::erase_if(closed, [&](DoorId door) { return crowd_.door(door)->open; });
  if (std::ranges::equal(closed, closed_doors_)) return;
  closed_doors_.assign(closed.begin(), closed.end());
  ++ways_version_;
}

void Bridge::keep_requests_alive(float dt) {
  check_requests_in_ -= dt;
  if (check_requests_in_ > 0) return;
  check_requests_in_ = check_period;
  note_closed_doors();
  for (int index = 0; index < used(); ++index) {
    const Record& kept = record(index);
    if (kept.order == 0) {
      allow_speed(index, 0);
    } else if (kept.target.is_place() && should_go_again(index) &&
               agent(index).targetReplanTime >= retry_period) {
      // While the target's floor is gone this is refused, and is tried again later.
      send(index, goal_of(kept.target));
    }
  }
}

}  // namespace throng::detour
