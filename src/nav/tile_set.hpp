// Tells the forms of baked navmesh apart by their content, and finds the tiles in each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "nav/occluders.hpp"
#include "nav/tile_layout.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::nav {

struct SavedTile {
  TileLayout layout;
  PolygonRef first_ref = 0;
  std::size_t at = 0;  ///< In the file.
};

/// It points into the file's bytes.
struct TileSet {
  const char* form = "";
  bool wide_refs = false;
  Fields header;  ///< From the version on. Empty for a bare tile.
  Array<SavedTile> tiles;
  Fields headrooms = Fields();  ///< A float for each floor polygon, or empty.
  Fields occluders = Fields();  ///< Nine floats for each.
};

/// The set has at least one tile.
Result<TileSet> find_tiles(std::span<const std::byte> bytes, const Allocator& memory);

Array<Triangle> read_occluders(const TileSet& set, const Allocator& memory);

Status check_file_size(std::uint64_t size);

/// The same error, said of the tile with this index.
Error about_tile(std::size_t at, std::size_t index, std::size_t count, const Error& error);

}  // namespace throng::nav
