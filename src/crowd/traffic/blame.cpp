#include "crowd/traffic/blame.hpp"

#include "crowd/traffic/links.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// What lies within this many radii of an agent's body may be in its way.
constexpr float blamed_gap = 2;
// At a crowd's rim, an agent turns aside for those within this many radii.
constexpr float swerving_gap = 10;
// This many others within the blamed gap are a crowd.
constexpr std::uint32_t crowd_size = 3;
// The search for what cuts a path short takes at most this many nodes.
constexpr std::uint32_t most_explaining_nodes = 4096;

Cause cause_of(const Space& space, const nav::Blocker& blocker) {
  if (blocker.owner != none) {
    return {.reason = Reason::agent, .agent = space.store.id_of(space.store.agent(blocker.owner))};
  }
  return {.reason = Reason::obstacle,
          .obstacle = {blocker.obstacle, space.obstacles.all()[blocker.obstacle].generation}};
}

Cause nearest_blocker(const Space& space, const nav::Blockers& blockers, const HotAgent& agent,
                      Vec3 point, float reach) {
  Cause cause;
  blockers.each_near({reach, agent.height, agent.mask, agent.handle}, point, point,
                     [&](const nav::Blocker& blocker) {
                       const float clearance = blocker.solid.clearance(flat(point));
                       if (clearance >= reach) return;
                       reach = clearance;
                       cause = cause_of(space, blocker);
                     });
  return cause;
}

Cause nearest_obstacle(const Space& space, const HotAgent& agent, Vec3 point, float reach) {
  const Cause moving = nearest_blocker(space, space.obstacles.moving(), agent, point, reach);
  return moving.reason != Reason::none
             ? moving
             : nearest_blocker(space, space.store.cut_mesh.obstacles(), agent, point, reach);
}

/// What shuts the first polygon of the corridor that is shut to the agent.
Cause first_barrier(const Space& space, const HotAgent& agent, nav::Corridor corridor) {
  const nav::Mesh& mesh = space.mesh;
  for (auto index = corridor.rbegin(); index != corridor.rend(); ++index) {
    const nav::Poly& poly = mesh.poly(*index);
    const nav::PolyIndex source = mesh.detail(*index).source;
    if (poly.is_shut(nav::shut_by::door)) {
      return {.reason = Reason::door, .door = space.doors.closed_on(source)};
    }
    if (mesh.poly(source).headroom < agent.height) return {Reason::too_tall};
    if (poly.is_shut(nav::shut_by::obstacle) || poly.headroom < agent.height) {
      const float reach = 2 * mesh.def().agent_radius + mesh.def().agent_height / 2;
      const Cause cause = nearest_blocker(space, space.store.cut_mesh.obstacles(), agent,
                                          nav::mark_of(mesh, *index).at, reach);
      return cause.reason != Reason::none ? cause : Cause{Reason::obstacle};
    }
  }
  return {Reason::no_way};
}

/// Searches again without the doors, then without obstacles and ceilings, then without the agent's
/// width.
Cause search_for_cause(Routing& routing, const HotAgent& agent, nav::Place end, nav::Place goal) {
  nav::Rules rules = routing.rules(agent).ignoring(nav::shut_by::door);
  rules.congestion = {};
  const auto finds_way = [&] {
    return routing.search_back(rules, end, goal, most_explaining_nodes);
  };
  bool is_found = !routing.space.doors.polygons().empty() && finds_way();
  rules = rules.ignoring(nav::shut_by::obstacle);
  rules.height = 0;
  is_found = is_found || finds_way();
  if (is_found) return first_barrier(routing.space, agent, routing.polys);
  return {std::exchange(rules.width, 0.0F) > 0 && finds_way() ? Reason::too_wide : Reason::no_way};
}

bool is_ahead(const HotAgent& agent, const HotAgent& other) {
  return dot(other.place.at - agent.place.at, agent.intent.heading) > 0;
}

/// What holds up an agent that has nobody and no obstacle close to it.
Hindrance look_further(const Space& space, const HotAgent& agent) {
  // A path has been found to lead on, but a velocity may point anywhere.
  if (agent.drive == Drive::velocity) {
    const Vec2 ahead = agent.place.at + agent.intent.heading * ((1 + blamed_gap) * agent.radius);
    const nav::Edge* wall = nav::raycast(space.mesh, space.rules(agent), agent.place, ahead).wall;
    if (wall != nullptr) {
      return {wall->neighbour == none ? Cause{Reason::no_way}
                                      : first_barrier(space, agent, {&wall->neighbour, 1})};
    }
  }
  Found found;
  for (const std::uint32_t index : nearest_to(space, agent, swerving_gap * agent.radius, found)) {
    const HotAgent& other = space.store.hot[index];
    if (can_yield(other) && agent.collides_with(other) && is_ahead(agent, other)) {
      return {{Reason::crowd}, true};
    }
  }
  return {{agent.has(flag::oversize | flag::vehicle) ? Reason::too_wide : Reason::no_way}};
}

}  // namespace

Hindrance find_hindrance(const Traffic& traffic, const HotAgent& agent) {
  const Store& store = traffic.store;
  if (const Cause cause = link_occupant(traffic, agent); cause.reason != Reason::none)
    return {cause};
  if (agent.has(flag::waits)) return {{Reason::turn}, true};

  Found found;
  AgentId in_front;
  std::uint32_t around = 0;
  for (const std::uint32_t index :
       nearest_to(traffic.space, agent, blamed_gap * agent.radius, found)) {
    const HotAgent& other = store.hot[index];
    if (!other.on_floor() || !agent.collides_with(other)) continue;
    ++around;
    if (in_front || !is_ahead(agent, other)) continue;
    in_front = store.id_of(other);
    const bool will_drive_on =
        other.has(flag::vehicle) && other.drive != Drive::coast && !other.has(flag::paused);
    if (!can_yield(other) && !will_drive_on) return {{.reason = Reason::agent, .agent = in_front}};
  }
  if (around >= crowd_size) return {{.reason = Reason::crowd, .agent = in_front}, true};
  if (in_front) return {{.reason = Reason::agent, .agent = in_front}, true};

  const Space& space = traffic.space;
  const Cause obstacle =
      nearest_obstacle(space, agent, agent.position(), (1 + blamed_gap) * agent.radius);
  if (obstacle.reason != Reason::none) return {obstacle};
  // One that walks on is making up ground that it lost to others.
  const bool walks_on = dot(agent.velocity, agent.intent.heading) > slow_share * agent.intent.speed;
  if (agent.stuck_time == 0 || walks_on || around != 0) return {{Reason::crowd}, true};
  return look_further(space, agent);
}

Cause find_occupant(const Traffic& traffic, const HotAgent& agent, Vec3 point) {
  const Space& space = traffic.space;
  Cause cause = nearest_obstacle(space, agent, point, agent.radius / 2);
  each_agent_at(space, agent, point, 0, [&](const HotAgent& other) {
    const float covered = other.radius + agent.radius / 2;
    if (other.has(flag::immovable) && !other.walks() &&
        distance(other.place.at, flat(point)) < covered) {
      cause = {.reason = Reason::agent, .agent = space.store.id_of(other)};
    }
  });
  return cause;
}

Cause blame_blocker(const Traffic& traffic, const HotAgent& agent, nav::Place place) {
  Space& space = traffic.space;
  space.immovables.update(space.store);
  const float reach = (1 + 2 * blamed_gap) * agent.radius;
  const Cause cause =
      nearest_blocker(space, space.immovables.blockers(), agent, space.mesh.point(place), reach);
  return cause.reason != Reason::none ? cause : Cause{Reason::agent};
}

Cause explain_short_path(Traffic& traffic, const HotAgent& agent, nav::Place end) {
  const nav::Place goal = traffic.routing.route(agent).goal;
  if (agent.has(flag::path_cut_short)) return blame_blocker(traffic, agent, end);
  if (!goal || end == goal || traffic.mesh.part(end.poly) != traffic.mesh.part(goal.poly)) {
    return {Reason::no_way};
  }
  // A whole crowd may end short of one goal in one step.
  const Explained asked{end, goal, agent.filter, traffic.routing.rules(agent).width, agent.height};
  if (!traffic.explained || traffic.explained->first != asked) {
    traffic.explained = {asked, search_for_cause(traffic.routing, agent, end, goal)};
  }
  return traffic.explained->second;
}

}  // namespace throng::sim
