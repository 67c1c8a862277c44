// "Did you mean ...?", for a tool that reads names as the scene reader does.
#pragma once

#include <span>
#include <string_view>

namespace throng::io {

/// The one of `names` that was probably meant: the nearest that is within a few typing errors of
/// `typed`, or else the first that contains it. Case, spaces, '_' and '-' are ignored. Empty if
/// there is none.
std::string_view suggest_name(std::string_view typed, std::span<const std::string_view> names);

}  // namespace throng::io
