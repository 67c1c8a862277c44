// Finds the points of a scene that lie off its mesh, while their place in the file is still known.
#pragma once

#include "scene/document.hpp"
#include "throng/io/scene.hpp"

namespace throng::io {

/// Throws at the first point with no floor in reach, and names its agent or group. `scene` is what
/// was read from `root`.
void check_points(const Value& root, const Scene& scene);

}  // namespace throng::io
