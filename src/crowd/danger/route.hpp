// Routes over the map's cells, around danger that lasts. An agent walks one as a path override.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

/// Where the agent can stand, and the gaps that it fits through.
inline nav::Rules danger_rules(const Danger& danger, const HotAgent& agent) {
  nav::Rules rules = danger.routing.rules(agent);
  rules.congestion = {};
  return rules;
}

inline nav::Walker body_of(const HotAgent& agent) {
  return {agent.radius, agent.height, agent.mask, agent.handle};
}

/// Sets the crowd's region up for a search by this agent.
void start_region(Danger& danger, const HotAgent& agent, const influence::Reading& reading,
                  float ahead, influence::Links links,
                  std::optional<influence::Window> bounds = {});

/// Whether a search for safety goes on. Until it has found any less danger, it may cover the
/// largest stamp.
inline bool looks_further(const influence::Dijkstra& search, bool has_gained) {
  return search.settled_count() < (has_gained ? 3'000 : 80'000);
}
/// Seconds until such a search is worth making again. A long one must leave credit for others.
inline float retry_period(const influence::Dijkstra& search) {
  return 1 + static_cast<float>(search.settled_count()) / 20'000;
}
/// The highest in a cell and those around it, since a nudge must not put an agent back in danger.
float danger_around(influence::Region& region, influence::Node node);
/// The route ends at the link, if there is one.
void begin_route(Danger& danger, HotAgent& agent, const PathOverride& route,
                 const std::optional<LinkEnds>& link);
/// Has the agent walk the cheapest way to `end` that a search from its own cell has found.
void take_route_to(Danger& danger, HotAgent& agent, influence::Node end);

/// Moves on to a later corner once the next has been passed.
void advance_route(const Danger& danger, const HotAgent& agent, PathOverride& route);

/// Whether a straight walk leads from the agent to a point in the mesh's coordinates.
bool can_walk_to(const Danger& danger, const HotAgent& agent, Vec2 point);

/// Whether danger that lasts, and that the agent avoids, lies on a straight line.
bool has_lasting_danger(const Danger& danger, const HotAgent& agent, nav::Place from,
                        nav::Place to);

/// Whether its route no longer gets it anywhere.
inline bool is_held_up(const HotAgent& agent, const DangerState& state) {
  return state.route_lost != 0 || agent.stuck_time > crush_time;
}

/// Gives routes to those whose turn it is, while the credit lasts.
void plan_danger_routes(Danger& danger);

}  // namespace throng::sim
