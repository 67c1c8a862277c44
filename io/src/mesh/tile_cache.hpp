// Builds the navmesh of a TSET or TSAT tile cache.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

struct BuiltCache {
  std::string format;            ///< Of the cache, for people to read.
  std::vector<std::byte> bytes;  ///< An MSET file.
};

/// `file` must be of the kind `NavMeshFileKind::tile_cache`.
Result<BuiltCache> build_tile_cache(std::span<const std::byte> file);

}  // namespace throng::io
