// Keeping agents out of obstacles that move, and oversize agents out of walls.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Wakes whoever is near an obstacle that moves. The grid is up to date.
void wake_near_obstacles(Motion& motion);

/// Sets `flag::near_obstacle` if the agent may touch one before its next avoidance update.
void look_for_obstacles(const Motion& motion, HotAgent& agent);

/// What is left of a shift once a wall has taken away `blocked`. That difference of positions is
/// rounded, and may be larger than the shift itself, so only its direction is trusted.
inline Vec2 less_blocked(Vec2 shift, Vec2 blocked) {
  const Vec2 outward = unit_or(blocked, {});
  return shift - outward * std::clamp(dot(shift, outward), 0.0F, length(blocked));
}

/// What is left of a shift that slides along the floor's edge.
Vec2 along_walls(const Space& space, const HotAgent& agent, Vec2 shift);

/// What is left of a shift that keeps out of obstacles, and out of walls by the agent's excess. One
/// that is too deep in either already walks out at its own speed. Its walls are up to date.
Vec2 keep_clear(const Space& space, const HotAgent& agent, Vec2 shift);

/// The point near `place` at which the agent fits.
Vec2 clear_of_walls(const Space& space, const HotAgent& agent, nav::Place place);

/// Whether it stands in a gap that is too narrow for it, as after it has grown there.
bool is_wedged(const Space& space, const HotAgent& agent);

}  // namespace throng::sim
