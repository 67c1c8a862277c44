// Connected components, in two levels. A region is a connected piece of one tile, or a link. A part
// is a connected set of regions, in which a one-way link joins its ends too.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// Numbers the regions of a new tile, whose polygons have their sides.
void find_regions(PolyTable& table, Tile& tile);

/// Lists where the tile's regions meet others. Returns whether that has changed.
bool find_joins(const PolyTable& table, Tile& tile);

/// Takes time in step with the number of regions.
void label_parts(Tiling& tiling);

}  // namespace throng::nav
