// One Detour tile, as the plain arrays that a NavMesh takes.
#pragma once

#include <DetourNavMesh.h>

#include <cstdint>

#include "list.hpp"
#include "throng/detail/tile_builder.hpp"

namespace throng::detour {

inline TileKey key_of(const dtMeshHeader& header) { return {header.x, header.y, header.layer}; }

class ConvertedTile {
 public:
  /// Detour takes a tile's indices on trust, so they are checked here.
  static Result<ConvertedTile> of(const dtNavMesh& source, const dtMeshTile& tile,
                                  const Allocator& memory);

  TileDef def() const { return arrays_.def(); }
  /// A hash of everything but flags and areas.
  std::uint64_t shape() const;

 private:
  explicit ConvertedTile(const Allocator& memory) : arrays_(memory) {}

  Status add_polygon(const dtMeshTile& tile, int index, PolygonRef ref);
  Status add_detail(const dtMeshTile& tile, int index);
  Status add_link(const dtMeshTile& tile, int index, PolygonRef ref);

  detail::TileBuilder<List> arrays_;
};

}  // namespace throng::detour
