// Walking distances from a few far-flung polygons. By the triangle inequality they bound the length
// of any way far better than a straight line does, which makes long searches short.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// One entry for each polygon, or none for a mesh that is too small to need them.
Array<LandmarkDistances> find_landmarks(const Mesh& mesh);

}  // namespace throng::nav
