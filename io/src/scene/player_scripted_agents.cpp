// Scripted agents: the player walks each kinematic (`host_moved`) agent along its points at its top
// speed.
#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "files/input_file.hpp"
#include "throng/io/player.hpp"

namespace throng::io {
namespace {

/// The point that `stride` leads to along a path. What is left of the stride stays in it.
Vec3 walk_along(const Path& path, float& stride) {
  Vec3 at = path.start;
  bool jumps = false;
  for (const auto& [corner, link] : path.corners) {
    const float length = jumps ? 0 : std::hypot(corner.x - at.x, corner.z - at.z);
    if (length > stride) {
      const float share = std::exchange(stride, 0.0F) / length;
      return {std::lerp(at.x, corner.x, share), std::lerp(at.y, corner.y, share),
              std::lerp(at.z, corner.z, share)};
    }
    stride -= length;
    at = corner;
    jumps = link != 0;
  }
  return at;
}

}  // namespace

Status Player::direct_scripted_agent(std::uint32_t agent, const SceneOrder& order) {
  std::span<const Vec3> points;
  if (const auto* goal = std::get_if<GoalOrder>(&order)) {
    points = {&goal->goal, 1};
  } else if (const auto* route = std::get_if<RouteOrder>(&order)) {
    points = route->points;
  } else if (const auto* walk = std::get_if<VelocityOrder>(&order); walk && !walk->options.queue) {
    scripted_agents_[agent].points.clear();
    return crowd_.set_velocity(agents_[agent], walk->velocity);
  } else {
    return Error{
        ErrorCode::invalid_argument,
        R"(a host_moved agent takes no order but "goal" and "route", and "velocity" outside "then")"};
  }
  for (const Vec3 point : points) {
    const auto floor = scene_.mesh.nearest_point(point, {.reach = scene_.crowd.placement_reach});
    if (!floor) return floor.error();
  }
  std::deque<Vec3>& ahead = scripted_agents_[agent].points;
  if (!std::visit([](const auto& given) { return given.options.queue; }, order)) ahead.clear();
  ahead.insert(ahead.end(), points.begin(), points.end());
  // That ends any velocity that it was given.
  return crowd_.stop(agents_[agent]);
}

Status Player::move_scripted_agents(float dt) {
  for (auto& [agent, scripted] : scripted_agents_) {
    if (scripted.paused || scripted.points.empty()) continue;
    const Result<AgentInfo> info = crowd_.agent(agents_[agent]);
    if (!info || info->state == AgentState::knocked_back || info->state == AgentState::off_mesh) {
      continue;
    }
    const AgentDef def = *crowd_.def(info->id);
    Vec3 at = info->position;
    auto next = scripted.points.begin();
    for (float stride = def.max_speed * dt; stride > 0 && next != scripted.points.end(); ++next) {
      // Asked afresh each tick, so that it follows doors, obstacles and teleports. It waits while
      // the floor under its next point is gone, or the way there is shut.
      const Result<Path> path = crowd_.find_path(at, *next, {def.radius, def.filter});
      if (!path) break;
      at = walk_along(*path, stride);
      if (stride == 0 || path->partial) break;
    }
    if (scene_.agents[agent].slides) {
      if (const Result<SlideInfo> slid = crowd_.slide(info->id, at); slid && slid->blocked_by) {
        at = slid->end.position;
        next = scripted.points.begin();
      }
    }
    scripted.points.erase(scripted.points.begin(), next);
    const Status status = crowd_.set_position(info->id, at);
    if (!status) return at_place(fmt::format("agent {}", agent), status.error());
  }
  return {};
}

}  // namespace throng::io
