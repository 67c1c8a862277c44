#include "crowd/traffic/loops.hpp"

#include "crowd/routing/blockers.hpp"
#include "crowd/traffic/passages.hpp"

namespace throng::sim {

namespace {

// It looks this many radii ahead, at a goal that is at most so many away.
constexpr float watched_gap = 10;
constexpr float farthest_goal = 40;
// Seconds until it tries again, if there is no way.
constexpr float retry_time = 8;

/// Whether the other holds a place between the agent and its goal, where two cannot pass.
bool plugs_lane(const Traffic& traffic, const HotAgent& agent, const HotAgent& other) {
  const Route& theirs = traffic.routing.route(other);
  if (!other.on_floor() || !agent.collides_with(other) || !theirs.has_corridor()) return false;
  if (traffic.store.has_order(other)) return false;
  const Vec2 goal = traffic.routing.route(agent).end.at;
  const float radii = agent.radius + other.radius;
  const auto is_between = [&](Vec2 at) {
    return segment_distance_squared(at, agent.place.at, goal) < square(radii);
  };
  return is_between(other.place.at) &&
         dot(other.place.at - agent.place.at, goal - agent.place.at) > 0 &&
         dot(theirs.end.at - goal, agent.intent.heading) < -radii / 2 &&
         is_narrow(traffic.space, agent, traffic.routing.route(agent).end, agent.intent.heading,
                   traffic.space.passing_width(agent.radius, other.radius));
}

}  // namespace

void loop_round(Traffic& traffic, HotAgent& agent) {
  const Route& route = traffic.routing.route(agent);
  if (agent.drive != Drive::path || !agent.walks() || !agent.has(flag::goes_around)) return;
  if (agent.has(flag::overridden | flag::pursues) || route.corner_kind != nav::CornerKind::end)
    return;
  if (agent.intent.distance > farthest_goal * agent.radius) return;
  if (traffic.mesh.narrowest() >= traffic.space.passing_width(agent.radius, agent.radius)) return;
  double& retry_at = traffic.progress[agent.handle].loop_after;
  if (traffic.store.clock.time < retry_at) return;
  Found found;
  find_near(traffic.space.grid, agent, traffic.store.cold_of(agent).index,
            watched_gap * agent.radius, most_contacts, found);
  sort_by_gap(found, agent.radius);
  for (const std::uint32_t index : std::span(found.indices).first(found.count)) {
    const HotAgent& other = traffic.store.hot[index];
    if (!plugs_lane(traffic, agent, other)) continue;
    if (!go_around_agent(traffic.routing, agent, other))
      retry_at = traffic.store.clock.time + retry_time;
    return;
  }
}

}  // namespace throng::sim
