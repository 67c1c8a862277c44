// What all tiles of one bake share: checked settings in Recast's units, and the grid of tiles.
#pragma once

#include <Recast.h>

#include <cstdint>
#include <vector>

#include "throng/io/level.hpp"

namespace throng::io {

struct BakePlan {
  BakeSettings settings;
  rcConfig config{};  ///< Its bounds are the whole level's.
  int columns = 0;
  int rows = 0;
  /// For each tile, row by row, the triangles that may reach it or its border.
  std::vector<std::vector<std::uint32_t>> triangles;

  float tile_width() const { return static_cast<float>(config.tileSize) * config.cs; }
  float border_width() const { return static_cast<float>(config.borderSize) * config.cs; }
};

Result<BakePlan> plan_bake(const Level& level, const BakeSettings& settings);

}  // namespace throng::io
