// Finding arcs that lead a vehicle along its way, clear of walls and of others.
//
// This is a small Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008). Its heuristic is the
// length of a turn and a straight line to the next point (Dubins, 1957). In the open it tries
// little more than the arcs that it takes.
#pragma once

#include "crowd/motion/forecast.hpp"

namespace throng::sim {

/// Replaces the vehicle's arcs. If none lead all along its way, they lead as far as they safely
/// can. Returns whether the search was a long one.
bool find_manoeuvre(const Motion& motion, const HotAgent& agent, const Forecast& forecast,
                    bool reverses, Vehicle& vehicle, ManoeuvreScratch& scratch);

}  // namespace throng::sim
