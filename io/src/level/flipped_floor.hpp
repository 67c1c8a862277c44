// Floor that faces down by mistake, as mirrored modules do in many exports.
#pragma once

#include <optional>
#include <string>

#include "level/placed_level.hpp"

namespace throng::io {

/// Turns up each face that would be floor but for facing down, if nothing lies over or under it.
/// Such a face can be neither a ceiling nor an underside. Returns a warning if any other joins the
/// floor as if it were more of it.
Result<std::optional<std::string>> mend_flipped_floor(PlacedLevel& placed);

}  // namespace throng::io
