// Finds the points of a scene that lie off its mesh, while their place in the file is still known.
#pragma once

#include <string>

#include "scene/document.hpp"
#include "scene/roster.hpp"
#include "throng/io/scene.hpp"

namespace throng::io {

/// Throws at the first point with no floor in reach, and names its agent or group. `scene` is what
/// was read from `root`.
void check_points(const Value& root, const Roster& roster, const Scene& scene);

/// Throws at `base` if no floor is in reach of any part of the obstacle.
void check_obstacle(const Value& base, const Volume& volume, const Scene& scene);

/// Such as "the nearest floor is at (1, 0, 2)".
std::string nearest_floor_text(const Scene& scene, Vec3 point, const Filter& filter);

/// A source may fly, or lie within a tower. One with no floor under its stamp is a mistake.
Result<MeshPoint> floor_in_stamp(const Scene& scene, const SceneSource& source);

}  // namespace throng::io
