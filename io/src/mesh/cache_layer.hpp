// Builds the polygons of one layer of a tile cache.
#pragma once

#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

struct CacheLayer {
  dtTileCacheLayerHeader header{};
  std::span<const std::byte> packed;  ///< Its cells' heights, areas and connections.
};

struct BuiltLayer {
  std::vector<std::byte> tile;  ///< A Detour tile, unless there are no polygons.
  std::uint32_t polygon_count = 0;
};

/// The layer need not be sound, but the cache's settings must be.
Result<BuiltLayer> build_layer(const CacheLayer& saved, const dtTileCacheParams& settings);

}  // namespace throng::io
