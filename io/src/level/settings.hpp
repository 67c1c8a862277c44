// Checks the settings that `bake` is given.
#pragma once

#include "throng/io/level.hpp"

namespace throng::io {

/// Checks those that are set.
Status check_settings(const BakeSettings& settings);

}  // namespace throng::io
