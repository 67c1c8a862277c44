// Makes a Detour tile from polygons, without voxels.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/floor_pieces.hpp"
#include "level/tile_set.hpp"

namespace throng::io {

/// `pieces` are those of every tile in `grid`.
Status bake_floor_tile(const TileGrid& grid, std::span<const std::vector<FloorPiece>> pieces,
                       std::uint32_t tile, WeldReach reach, TileSet& tiles);

}  // namespace throng::io
