// What stands between agents: for their eyes, and for their blows.
#pragma once

#include "crowd/space/space.hpp"
#include "influence/terrain.hpp"

namespace throng::sim {

influence::Eye eye_of(const influence::Terrain& terrain, const HotAgent& agent);

inline bool sees(const influence::Terrain& terrain, const HotAgent& agent, const HotAgent& other) {
  return terrain.sees(eye_of(terrain, agent), eye_of(terrain, other));
}

/// Whether a straight line leads to the agent on its own floor, over polygons that the filter
/// admits, and through no closed door or obstacle. An obstacle that `from` lies in does not count.
bool has_clear_line(const Space& space, FilterId filter, nav::Place from, const HotAgent& agent);

}  // namespace throng::sim
