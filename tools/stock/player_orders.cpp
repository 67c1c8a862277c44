// Each order as the calls that a game would make. DetourCrowd knows only a goal and a velocity.
#include <algorithm>
#include <cmath>
#include <utility>

#include "stock/player.hpp"
#include "throng/detail/formation.hpp"

namespace throng::stock {
namespace {

/// Agents take turns to ask again for a goal that has moved or was dropped, this often.
constexpr double seconds_between_requests = 1.0 / 3;
// In the agent's radii.
constexpr float arrival_distance = 2;  ///< This near, it goes on to its next order.
constexpr float following_gap = 2;     ///< To a leader, for one with no offset.
constexpr float engaging_margin = 2;   ///< Beyond the least range, for one with no greatest.
constexpr float target_tolerance = 1;  ///< A target that has moved less keeps its old goal.

/// Level, and of this length.
Vec3 scaled_to(Vec3 way, float length) {
  const float now = level_distance(way, {});
  return now > 0 ? Vec3{way.x / now * length, 0, way.z / now * length} : Vec3{};
}

}  // namespace

bool Player::has_turn(std::uint32_t agent) const {
  const long period = std::max(std::lround(seconds_between_requests * scene_->tick_rate), 1L);
  return agent % period == tick_ % period;
}

void Player::halt(std::uint32_t agent) {
  crowd_.stop(agent);
  agents_[agent].asked.reset();
}

/// DetourCrowd pushes everybody, so the host puts this one back on each tick.
void Player::hold(std::uint32_t agent) {
  HostAgent& host = agents_[agent];
  const Vec3 from = host.post.value_or(crowd_.position(agent));
  const Vec3 to = std::exchange(host.next_post, std::nullopt).value_or(from);
  const float speed = std::min(level_distance(from, to) * static_cast<float>(scene_->tick_rate),
                               scene_->agents[agent].def.max_speed);
  crowd_.carry(agent, from, scaled_to({to.x - from.x, 0, to.z - from.z}, speed));
  host.post = to;
}

void Player::direct(std::uint32_t agent) {
  HostAgent& host = agents_[agent];
  const AgentDef& def = scene_->agents[agent].def;
  const bool stands = host.knock_ticks == 0 && (host.tasks.empty() || host.paused);
  if (def.host_moved || (def.immovable && stands)) return hold(agent);
  host.post.reset();
  if (host.knock_ticks > 0) {
    // As a position, since Detour's avoidance would slow a velocity down.
    const Vec3 at = crowd_.position(agent);
    const auto dt = static_cast<float>(1 / scene_->tick_rate);
    crowd_.shove(agent, {at.x + host.knock.x * dt, at.y, at.z + host.knock.z * dt});
    --host.knock_ticks;
    return halt(agent);
  }
  host.is_there = false;
  if (stands) return;
  const auto pursue_order = [&](const auto& order) { return pursue(agent, order); };
  // The last order stays current, so that one who is pushed off its goal goes back.
  while (std::visit(pursue_order, *host.tasks.front().order) && host.tasks.size() > 1) {
    host.tasks.erase(host.tasks.begin());
    host.leg = 0;
    host.asked.reset();
    host.is_there = false;
  }
}

/// Whether it is this near the goal, or as near as its path leads.
bool Player::head_for(std::uint32_t agent, Vec3 goal, float near) {
  HostAgent& host = agents_[agent];
  if (host.asked != goal || (!crowd_.has_target(agent) && has_turn(agent))) {
    crowd_.go_to(agent, goal);
    host.asked = goal;
  }
  return crowd_.is_at_end(agent, near);
}

bool Player::end_at(std::uint32_t agent, Vec3 goal, float stop_distance) {
  HostAgent& host = agents_[agent];
  const float near =
      stop_distance > 0 ? stop_distance : arrival_distance * scene_->agents[agent].def.radius;
  const bool has_stopped = host.asked == goal && !crowd_.has_target(agent) &&
                           level_distance(crowd_.position(agent), goal) <= stop_distance;
  host.is_there = has_stopped || head_for(agent, goal, near);
  if (host.is_there && stop_distance > 0) crowd_.stop(agent);
  return host.is_there;
}

/// Whether it is within reach.
bool Player::close_in(std::uint32_t agent, std::uint32_t target, float reach) {
  const AgentDef& def = scene_->agents[agent].def;
  const Vec3 at = crowd_.position(agent);
  const Vec3 goal = crowd_.position(target);
  const bool is_near = level_distance(at, goal) <= reach && std::fabs(at.y - goal.y) <= def.height;
  agents_[agent].is_there = is_near && crowd_.contains(target);
  if (is_near || !crowd_.contains(target)) {
    halt(agent);
    return true;
  }
  std::optional<Vec3>& asked = agents_[agent].asked;
  const auto is_stale = [&] {
    return !crowd_.has_target(agent) ||
           level_distance(*asked, goal) > target_tolerance * def.radius;
  };
  if (!asked || (has_turn(agent) && is_stale())) {
    crowd_.go_to_agent(agent, target);
    asked = goal;
  }
  return false;
}

bool Player::pursue(std::uint32_t agent, const io::GoalOrder& order) {
  return end_at(agent, order.goal, order.options.stop_distance);
}

bool Player::pursue(std::uint32_t agent, const io::RouteOrder& order) {
  const float given = order.options.pass_distance;
  const float near = given > 0 ? given : arrival_distance * scene_->agents[agent].def.radius;
  for (std::size_t& leg = agents_[agent].leg; leg + 1 < order.points.size(); ++leg) {
    if (!head_for(agent, order.points[leg], near)) return false;
  }
  return end_at(agent, order.points.back(), order.options.stop_distance);
}

bool Player::pursue(std::uint32_t agent, const io::PatrolOrder& order) {
  const std::size_t count = order.points.size();
  const std::size_t legs = order.options.to_and_fro ? 2 * count - 2 : count;
  const float near =
      std::max(order.options.pass_distance, arrival_distance * scene_->agents[agent].def.radius);
  std::size_t& leg = agents_[agent].leg;
  if (head_for(agent, order.points[leg < count ? leg : legs - leg], near)) leg = (leg + 1) % legs;
  return false;
}

bool Player::pursue(std::uint32_t agent, const io::WanderOrder& /*order*/) {
  halt(agent);
  return false;
}

bool Player::pursue(std::uint32_t agent, const io::GroupOrder& order) {
  const bool in_formation = detail::is_formation(order.whole_options());
  const Vec3 offset = in_formation ? agents_[agent].tasks.front().offset : Vec3{};
  return end_at(agent, {order.goal.x + offset.x, order.goal.y, order.goal.z + offset.z}, 0);
}

bool Player::pursue(std::uint32_t agent, const io::ChaseOrder& order) {
  const float touching = scene_->agents[agent].def.radius + scene_->agents[order.quarry].def.radius;
  const bool is_near = close_in(agent, order.quarry, std::max(order.options.reach, touching));
  const bool ends = is_near && (order.options.end_on_arrival || !crowd_.contains(order.quarry));
  // Unlike a goal, a chase that has ended is not taken up again.
  if (ends && agents_[agent].tasks.size() == 1) agents_[agent].tasks.clear();
  return ends;
}

bool Player::pursue(std::uint32_t agent, const io::FollowOrder& order) {
  const float radius = scene_->agents[agent].def.radius;
  const float usual = scene_->agents[order.leader].def.radius + (1 + following_gap) * radius;
  const float offset = std::hypot(order.options.behind, order.options.right);
  close_in(agent, order.leader, offset > 0 ? offset : usual);
  return !crowd_.contains(order.leader);
}

bool Player::pursue(std::uint32_t agent, const io::EngageOrder& order) {
  const AgentDef& def = scene_->agents[agent].def;
  const Vec3 at = crowd_.position(agent);
  const Vec3 target = crowd_.position(order.target);
  const float least =
      std::max(order.options.min_range, def.radius + scene_->agents[order.target].def.radius);
  if (crowd_.contains(order.target) && level_distance(at, target) < order.options.min_range) {
    crowd_.walk(agent, scaled_to({at.x - target.x, 0, at.z - target.z}, def.max_speed));
    agents_[agent].asked.reset();
    return false;
  }
  const float given = order.options.max_range;
  close_in(agent, order.target, given > 0 ? given : least + engaging_margin * def.radius);
  return !crowd_.contains(order.target);
}

bool Player::pursue(std::uint32_t agent, const io::VelocityOrder& order) {
  const float speed =
      std::min(level_distance(order.velocity, {}), scene_->agents[agent].def.max_speed);
  crowd_.walk(agent, scaled_to(order.velocity, speed));
  return false;
}

/// The layer's sources of this moment, without the agent's own.
std::vector<Vec3> Player::threats(std::uint32_t agent, const std::string& layer) const {
  const auto is_on_layer = [&](const io::Emission& emission) {
    return scene_->layers[emission.layer].def.name == layer;
  };
  std::vector<Vec3> places;
  for (const std::uint32_t other : emitters_) {
    if (other == agent || !crowd_.contains(other)) continue;
    if (std::ranges::any_of(scene_->agents[other].emits, is_on_layer)) {
      places.push_back(crowd_.position(other));
    }
  }
  for (const io::SceneSource& source : scene_->sources) {
    const double age = tick_ / scene_->tick_rate - source.options.delay;
    const bool has_ended = source.options.duration > 0 && age > source.options.duration;
    if (is_on_layer(source.emission) && age >= 0 && !has_ended) places.push_back(source.position);
  }
  return places;
}

/// Runs from the threats, each weighing as the inverse square of its distance.
bool Player::pursue(std::uint32_t agent, const io::FleeOrder& order) {
  const AgentDef& def = scene_->agents[agent].def;
  const Vec3 at = crowd_.position(agent);
  Vec3 away;
  for (const Vec3 threat : threats(agent, order.layer)) {
    const float distance = std::max(level_distance(at, threat), def.radius);
    if (order.options.safe_distance > 0 && distance > order.options.safe_distance) continue;
    const Vec3 push = scaled_to({at.x - threat.x, 0, at.z - threat.z}, 1 / (distance * distance));
    away = {away.x + push.x, 0, away.z + push.z};
  }
  crowd_.walk(agent, scaled_to(away, def.max_speed));
  return false;
}

}  // namespace throng::stock
