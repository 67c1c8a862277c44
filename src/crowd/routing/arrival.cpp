#include "crowd/routing/arrival.hpp"

#include "crowd/routing/corner_checks.hpp"

namespace throng::sim {

namespace {

// A link is taken from this many radii away. When others press around it, that grows by
// `link_reach_growth` for each second of stuck time, up to `longest_link_reach`.
constexpr float link_reach = 1;
constexpr float link_reach_growth = 2;
constexpr float longest_link_reach = 3;
// An agent goes back once it has been pushed this many radii further from its goal than it rested.
constexpr float displacement = 1;
// The same for one that has a post or a slot of its own.
constexpr float exact_displacement = 0.25F;

void check_corner(const Routing& routing, HotAgent& agent) {
  const Vec2 offset = agent.corner.at - agent.place.at;
  const float arrival_reach = arrival_radius * agent.radius - agent.corner.run_on;
  const bool arrives = (arrival_reach >= 0) & (length_squared(offset) <= square(arrival_reach));
  const bool passes = agent.has(flag::has_via) && (dot(offset, agent.corner.onward) <= 0);
  if (arrives | passes) {
    if (!agent.has(flag::via_on_way)) agent.deferred |= deferred::at_goal;
    agent.drop_via();
  }
  // A via point that was dropped in this step is no turn, but has a way onward too.
  if (agent.corner.onward != Vec2{} || agent.corner.run_on <= 0) return;
  // It does not stop at this corner, which is a link or a point that it only passes.
  const Route& route = routing.route(agent);
  const float far = length(offset);
  const float stride = agent.max_speed * routing.store.clock.dt;
  if (route.corner_kind == nav::CornerKind::link) {
    if (far <= link_reach_of(routing, agent)) agent.deferred |= deferred::at_link;
  } else if (far <= std::max(routing.terms(agent).pass_distance, stride)) {
    agent.deferred |= deferred::at_goal;
  }
}

}  // namespace

float link_reach_of(const Routing& routing, const HotAgent& agent) {
  const float radii =
      std::min(link_reach + link_reach_growth * agent.stuck_time, longest_link_reach);
  return std::max(agent.radius * radii + routing.space.excess(agent.radius),
                  agent.max_speed * routing.store.clock.dt);
}

bool is_displaced(const Routing& routing, const HotAgent& agent) {
  const Route& route = routing.route(agent);
  if (!route.has_corridor() || agent.drive != Drive::coast || agent.has(flag::kinematic))
    return false;
  const bool exact = route.rest_distance <= 0.75F * agent.radius + routing.stop_distance(agent) ||
                     routing.store.state(agent) == AgentState::idle || route.has_slot();
  const float allowed =
      route.rest_distance + (exact ? exact_displacement : displacement) * agent.radius;
  return distance(agent.place.at, route.stop_point()) > allowed;
}

void check_arrivals(const Routing& routing, Chunk& chunk) {
  const std::span<HotAgent> agents = routing.store.hot;
  chunk.with_deferred.shrink_to(0);
  for (const std::uint32_t index : list_arriving(agents, chunk.awake)) {
    HotAgent& agent = agents[index];
    if (agent.drive == Drive::path && !agent.has(flag::halted | flag::around_blocker)) {
      check_corner(routing, agent);
    } else if (agent.awake_steps == 0 && !agent.has(flag::pursues) &&
               is_displaced(routing, agent)) {
      agent.deferred |= deferred::displaced;
    }
    if (agent.deferred != 0) chunk.with_deferred.push_back(index);
  }
}

}  // namespace throng::sim
