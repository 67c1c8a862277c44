// Finding the mesh's bottlenecks.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// In world units. No wider bottleneck is recorded, so a body is kept out of gaps up to this wide.
inline float widest_bottleneck(const Mesh& mesh) { return 3 * mesh.def().agent_height; }

/// Appends the bottlenecks that start at the polygon's walls, once for each polygon that they
/// touch.
void find_bottlenecks(const Mesh& mesh, PolyIndex index, Array<Tile::BottleneckUse>& uses);

}  // namespace throng::nav
