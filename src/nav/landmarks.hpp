// Landmarks for the ALT heuristic (Goldberg and Harrelson, "Computing the Shortest Path: A* Search
// Meets Graph Theory", 2005). By the triangle inequality, walking distances from a few polygons
// that lie far apart bound the length of a path far better than a straight line does.
//
// They count every polygon as open, so flags, doors and obstacles never change them. Only a new
// tile can open a shorter way, and that way must pass through it.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// Notes which of these sorted slots now hold other tiles than the landmarks know. Once that is a
/// quarter of the polygons they are found again, which takes as long as searching the whole mesh
/// nine times. `table` is the mesh's, and is left as it was.
void update_landmarks(const Mesh& mesh, PolyTable& table, Landmarks& landmarks,
                      std::span<const std::uint32_t> slots);

/// No path between two places is shorter than this.
float least_length(const Mesh& mesh, Place from, Place to);

}  // namespace throng::nav
