// Takes one tile out of an MSET file, for a script that puts it back later.
#pragma once

#include <cstddef>
#include <span>

#include "throng/io/scene.hpp"

namespace throng::io {

/// `file` must be bytes that `read_navmesh` has accepted.
Result<SceneTile> saved_tile(std::span<const std::byte> file, const TileKey& key);

}  // namespace throng::io
