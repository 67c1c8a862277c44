// Gathers the polygons of each tile, adds the links, and writes an MSET file.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "level/placed_level.hpp"
#include "level/tile_grid.hpp"
#include "level/tile_runner.hpp"

namespace throng::io {

/// A polygon's area and flags.
struct Marks {
  unsigned char area = 0;
  unsigned short flags = 1;

  friend bool operator==(const Marks&, const Marks&) = default;
};

class TileSet {
 public:
  TileSet(const PlacedLevel& placed, const TileGrid& grid);

  /// `params` has the polygons and their frame; the rest is filled in here. `exact`, if given,
  /// takes the place of the vertices, which Detour accepts only as whole cells. Threads may add
  /// different tiles at once.
  Status add(std::uint32_t tile, dtNavMeshCreateParams params, std::span<const Vec3> exact = {});
  /// One for each polygon of a tile that has been added. Without them, none has a limit.
  void set_headrooms(std::uint32_t tile, std::vector<float> headrooms) {
    tiles_[tile].headrooms = std::move(headrooms);
  }

  bool has_floor() const;
  /// Warns of each link that stock Detour would not join to the floor.
  Result<std::vector<std::byte>> write(const TileRunner& runner,
                                       std::span<const std::array<Vec3, 3>> occluders = {});

 private:
  struct Tile {
    std::vector<std::uint32_t> links;  ///< Those that start or end in it.
    std::vector<std::byte> bytes;      ///< As Detour takes them. Empty when it has no floor.
    std::uint32_t polygon_count = 0;   ///< With the links that start in it.
    std::vector<float> headrooms;
  };

  void check_links(const dtNavMeshParams& frame, const TileRunner& runner);

  const BakeSettings& settings_;
  const SettingNames& names_;
  TileGrid grid_;
  std::vector<LinkDef> links_;
  std::vector<Tile> tiles_;
};

Status check_tile_size(std::size_t polygon_count, std::size_t vertex_count,
                       const SettingNames& names);

/// How far the longest link leads along X or Z. Stock Detour joins only tiles that touch.
float longest_link(const Level& level);

}  // namespace throng::io
