// Says why a level gave no floor, from measurements of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "level/placed_level.hpp"

namespace throng::io {

/// The last of Recast's stages after which some floor was left.
enum class FloorStage : std::uint8_t { none, rasterised, headroom, eroded, marked };

/// What became of the floor in one tile, or in all.
struct TileReport {
  FloorStage lasted = FloorStage::none;
  std::uint64_t open_cells = 0;    ///< Of floor that has headroom.
  std::uint64_t eroded_cells = 0;  ///< Those of them that are far enough from its edges.
};

Error explain_voxels(const PlacedLevel& placed, FloorStage lasted);
/// For a grid, or triangles that were taken as a navmesh.
Error explain_polygons(const PlacedLevel& placed);

/// What suggests a wrong unit, axis or winding in a level of triangles that may yet give a floor.
std::vector<std::string> doubts_about(const PlacedLevel& placed);
/// A warning if keeping the floor away from its edges has lost most of it.
std::optional<std::string> doubt_about_shrinking(const PlacedLevel& placed,
                                                 const TileReport& whole);

}  // namespace throng::io
