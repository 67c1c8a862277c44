// Landmarks for the ALT heuristic (Goldberg and Harrelson, "Computing the Shortest Path: A* Search
// Meets Graph Theory", 2005). By the triangle inequality, walking distances from a few polygons
// that lie far apart bound the length of a path far better than a straight line does.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// One entry for each polygon, or no entries for a mesh that is too small to need them.
Array<LandmarkDistances> find_landmarks(const Mesh& mesh);

}  // namespace throng::nav
