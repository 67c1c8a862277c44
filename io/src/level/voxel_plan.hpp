// What all tiles of a bake with Recast share: its settings in cells, and what lies in each tile.
#pragma once

#include <Recast.h>

#include <cstdint>
#include <vector>

#include "level/placed_level.hpp"
#include "level/tile_set.hpp"

namespace throng::io {

struct VoxelPlan {
  float border_width() const { return static_cast<float>(config.borderSize) * config.cs; }

  rcConfig config{};  ///< Without bounds.
  TileGrid grid;
  TileGrid::Contents triangles;  ///< Those that reach a tile's border too.
  TileGrid::Contents volumes;
  /// Recast gives each cell one byte, its label. These are each volume's, and what labels mean.
  std::vector<unsigned char> volume_labels;
  std::vector<Marks> marks;
};

Result<VoxelPlan> plan_voxels(const PlacedLevel& placed);

}  // namespace throng::io
