// A level that has been checked, and put in the navmesh's frame.
#pragma once

#include "throng/io/level.hpp"

namespace throng::io {

struct PlacedLevel {
  /// Scaled, with Y up and with floors counter-clockwise. It has triangles or a grid.
  Level level;
  BakeSettings settings;  ///< As `bake_settings` gives them.
  Bounds bounds;          ///< Of the part to bake.
};

Result<PlacedLevel> place_level(const Level& level, const BakeSettings& given);

}  // namespace throng::io
