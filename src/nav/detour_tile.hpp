// Converts the bytes of one Detour tile to plain polygon arrays.
#pragma once

#include "base/memory.hpp"
#include "nav/tile_layout.hpp"
#include "throng/detail/tile_builder.hpp"

namespace throng::nav {

using DetourTile = detail::TileBuilder<Array>;

/// The tile's polygon k gets the ref `first_ref + k`.
Result<DetourTile> read_detour_tile(const TileLayout& layout, PolygonRef first_ref,
                                    const Allocator& memory);

}  // namespace throng::nav
