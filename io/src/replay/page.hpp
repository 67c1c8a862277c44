// The viewer's page, which embed.cmake makes from tools/viewer.
#pragma once

#include <string_view>

namespace throng::io::replay {

/// The recording goes in the place of `@RECORDING@`.
std::string_view viewer_page();

}  // namespace throng::io::replay
