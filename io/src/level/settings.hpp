// Checks the settings that `bake` is given.
#pragma once

#include "level/setting_names.hpp"
#include "throng/io/level.hpp"

namespace throng::io {

inline constexpr std::uint32_t max_detour_flags = 0xffff;

/// Checks those that are set.
Status check_settings(const BakeSettings& settings, const SettingNames& names);

/// A warning for each given setting that does nothing for this kind of level.
std::vector<std::string> unused_settings(const Level& level, const BakeSettings& given,
                                         const SettingNames& names);

}  // namespace throng::io
