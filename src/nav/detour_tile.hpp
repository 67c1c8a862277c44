// Converts the bytes of one Detour tile to plain polygon arrays.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "nav/tile_layout.hpp"
#include "throng/navmesh.hpp"

namespace throng::nav {

/// Owns the arrays that a `TileDef` points to.
struct DetourTile {
  explicit DetourTile(const Allocator& memory)
      : vertices(memory), indices(memory), polygons(memory), triangles(memory), links(memory) {}

  TileDef def() const { return {key, vertices, indices, polygons, triangles, links}; }

  TileKey key;
  Array<Vec3> vertices;
  Array<std::uint32_t> indices;
  Array<PolygonDef> polygons;
  Array<std::array<Vec3, 3>> triangles;
  Array<LinkDef> links;
};

/// The tile's polygon k gets the ref `first_ref + k`.
Result<DetourTile> read_detour_tile(const TileLayout& layout, PolygonRef first_ref,
                                    const Allocator& memory);

}  // namespace throng::nav
