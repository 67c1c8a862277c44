// Runs Recast on one tile.
#pragma once

#include <cstdint>

#include "level/explain.hpp"
#include "level/tile_runner.hpp"
#include "level/tile_set.hpp"
#include "level/voxel_plan.hpp"

namespace throng::io {

/// Adds the tile to `tiles`, if it has floor. Returns how far its floor lasted.
Result<TileReport> bake_voxel_tile(const PlacedLevel& placed, const VoxelPlan& plan,
                                   std::uint32_t tile, TileRunner& runner, TileSet& tiles);

}  // namespace throng::io
