// Making a polygon's sides, joined to whatever lies beyond them.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// How far apart the borders of two tiles may lie and still be joined.
Vec3 stitch_reach(const Mesh& mesh);

/// Appends the sides of one polygon. It reads only the mesh's tiles, not its edges.
void append_sides(const Mesh& mesh, PolyIndex index, Array<Edge>& edges);

}  // namespace throng::nav
