// Says why a level gave no floor, from measurements of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "level/placed_level.hpp"

namespace throng::io {

/// The last of Recast's stages after which some floor was left.
enum class FloorStage : std::uint8_t { none, rasterised, headroom, eroded, marked };

Error explain_voxels(const PlacedLevel& placed, FloorStage lasted);
/// For a grid, or triangles that were taken as a navmesh.
Error explain_polygons(const PlacedLevel& placed);

/// What suggests a wrong unit, axis or winding in a level of triangles that may yet give a floor.
std::vector<std::string> doubts_about(const PlacedLevel& placed);

}  // namespace throng::io
