// One Detour tile, as the plain arrays that a NavMesh takes.
#pragma once

#include <DetourNavMesh.h>

#include <array>
#include <cstdint>

#include "list.hpp"
#include "throng/navmesh.hpp"

namespace throng::detour {

inline TileKey key_of(const dtMeshHeader& header) { return {header.x, header.y, header.layer}; }

class ConvertedTile {
 public:
  /// Detour takes a tile's indices on trust, so they are checked here.
  static Result<ConvertedTile> of(const dtNavMesh& source, const dtMeshTile& tile,
                                  const Allocator& memory);

  TileDef def() const { return {key_, vertices_, indices_, polygons_, triangles_, links_}; }
  /// A hash of everything but flags and areas.
  std::uint64_t shape() const;

 private:
  explicit ConvertedTile(const Allocator& memory)
      : vertices_(memory),
        indices_(memory),
        polygons_(memory),
        triangles_(memory),
        links_(memory) {}

  Status add_polygon(const dtMeshTile& tile, int index, PolygonRef ref);
  Status add_detail(const dtMeshTile& tile, int index);
  Status add_link(const dtMeshTile& tile, int index, PolygonRef ref);

  TileKey key_;
  List<Vec3> vertices_;
  List<std::uint32_t> indices_;
  List<PolygonDef> polygons_;
  List<std::array<Vec3, 3>> triangles_;
  List<LinkDef> links_;
};

}  // namespace throng::detour
