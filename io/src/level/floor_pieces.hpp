// A floor that needs no voxels, as loose convex polygons in each tile.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "level/placed_level.hpp"
#include "level/tile_grid.hpp"
#include "throng/detail/floor_mesh.hpp"

namespace throng::io {

using detail::EdgeOwners;
using detail::FloorMesh;
using detail::FloorPiece;
using detail::WeldReach;

struct FloorPlan {
  TileGrid grid;
  float tolerance = 0;  ///< Corners this near sideways are one.
  /// A corner is exactly on the tile's border, or over `tolerance` from it. Threads may ask at
  /// once.
  std::function<std::vector<FloorPiece>(std::uint32_t tile)> pieces_of;
};

/// Large rectangles, the agent's radius from every blocked cell. The plan points into `placed`.
Result<FloorPlan> plan_grid_floor(const PlacedLevel& placed);
/// The level's own triangles, cut only by the bounds and the tiles.
Result<FloorPlan> plan_triangle_floor(const PlacedLevel& placed);

}  // namespace throng::io
