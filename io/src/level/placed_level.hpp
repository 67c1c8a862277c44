// A level that has been checked, and put in the navmesh's frame.
#pragma once

#include "level/setting_names.hpp"
#include "throng/io/level.hpp"

namespace throng::io {

struct PlacedLevel {
  /// Scaled, with Y up and with floors counter-clockwise. It has triangles or a grid.
  Level level;
  BakeSettings settings;  ///< As `bake_settings` gives them.
  Bounds bounds;          ///< Of the part to bake.
  SettingNames names;     ///< For messages.
};

Result<PlacedLevel> place_level(const Level& level, const BakeSettings& given,
                                const SettingNames& names);

}  // namespace throng::io
