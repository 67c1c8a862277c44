// Keeping bodies out of obstacles, and large bodies out of walls.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Call it after any change to the obstacles.
void index_obstacles(World& world);

/// The obstacles, and the immovable bodies that stand.
void collect_blockers(const World& world, nav::Blockers& blockers);
/// A phase that reads `World::blockers` calls this first, so that they follow from the state alone.
void refresh_blockers(World& world);

nav::Solid to_solid(const nav::Mesh& mesh, const Volume& volume);
/// An obstacle's base is usually on the real ground, which lies a little below the baked floor.
nav::Solid obstacle_solid(const nav::Mesh& mesh, const Volume& volume);
Status check_volume(const Volume& volume);

/// Whether the body may touch an obstacle before it next thinks.
bool is_near_solid(const World& world, const Body& body);

/// Where a body that makes for `to` in this step gets. One that is too deep in an obstacle or a
/// wall already walks out at its own speed. The walls of a large body are up to date.
Vec2 keep_clear(const World& world, const Body& body, Vec2 to);

/// The point near `place` at which the body fits.
Vec2 clear_of_walls(const World& world, const Body& body, nav::Place place);

}  // namespace throng::sim
