// Detour's parameters of a mesh, for the writer of MSET files.
#pragma once

#include <DetourNavMesh.h>

#include "throng/detail/mset_writer.hpp"

namespace throng::io {

inline detail::MsetParams mset_params(const dtNavMeshParams& params) {
  return {.origin = {params.orig[0], params.orig[1], params.orig[2]},
          .tile_width = params.tileWidth,
          .tile_depth = params.tileHeight,
          .max_tiles = params.maxTiles,
          .max_polygons = params.maxPolys};
}

}  // namespace throng::io
