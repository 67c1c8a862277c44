// A level's triangles, and baking them to a navmesh with Recast.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

/// Y is up, and a floor's corners run counter-clockwise when seen from above.
struct Level {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Reads a Wavefront OBJ file of up to 1 GiB, from memory or from disk.
Result<Level> read_level(std::string_view content);
Result<Level> load_level(const std::string& path);

/// Recast's settings. With every default, they are those of its demo.
struct BakeSettings {
  float agent_radius = 0.6F;
  float agent_height = 2;
  float agent_climb = 0.9F;
  float max_slope = 45;                  ///< Degrees.
  float cell_size = 0;                   ///< 0 means half the radius.
  float cell_height = 0;                 ///< 0 means a tenth of the agent's height.
  std::uint32_t tile_size = 128;         ///< Cells along a tile's side.
  std::uint32_t min_region_size = 8;     ///< Islands below this many cells square are dropped,
  std::uint32_t merge_region_size = 20;  ///< and regions below this many are merged.
  std::uint32_t max_edge_length = 40;    ///< Cells. 0 means no limit.
  float max_edge_error = 1.3F;           ///< Cells.
  float detail_distance = 6;             ///< Cells between samples of height. 0 takes none.
  float detail_error = 1;                ///< Cell heights.
};

/// Describes one setting, so that scenes, commands and editors offer the same ones.
struct BakeField {
  const char* name = "";
  const char* meaning = "";
  std::variant<float BakeSettings::*, std::uint32_t BakeSettings::*> member;
  double low = 0;
  double high = 0;
};

std::span<const BakeField> bake_fields();

/// The bytes of a tiled MSET file, for `read_navmesh` or for stock Detour. Every polygon has
/// area 0 and flag 1. The bytes are the same for any number of threads.
Result<std::vector<std::byte>> bake(const Level& level, const BakeSettings& settings = {},
                                    const Tasks& tasks = {});

}  // namespace throng::io
