// Routes over the map: detours round danger that lasts, and following them.
#pragma once

#include "crowd/danger_data.hpp"

namespace throng::sim {

/// Sets the crowd's region up for a search by this body.
void start_region(World& world, const Body& body, const influence::Reading& reading, float ahead,
                  std::optional<influence::Window> bounds = {});

/// Makes a route of the cheapest way to `end` in a dijkstra from the agent's cell.
void take_route_to(Danger& danger, influence::Node end, Route& route);

/// Moves on to a later corner once the next has been passed.
void advance_route(const World& world, const Body& body, Route& route);

/// Whether a straight walk leads from the body to a point.
bool can_walk_to(const World& world, const Body& body, Vec2 point);

/// Gives detours to those whose turn it is, while the credit lasts.
void plan_detours(World& world);

}  // namespace throng::sim
