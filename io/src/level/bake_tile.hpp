// Runs Recast on one tile.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "level/bake_plan.hpp"

namespace throng::io {

struct BakedTile {
  std::vector<std::byte> bytes;  ///< As Detour takes them. Empty when the tile has no floor.
  std::uint32_t polygon_count = 0;
};

/// `index` is the tile's place in `plan.triangles`.
Result<BakedTile> bake_tile(const Level& level, const BakePlan& plan, std::uint32_t index);

}  // namespace throng::io
