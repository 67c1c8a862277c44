// How a saved run is told from other files.
#pragma once

#include <array>

namespace throng::io {

/// Its first bytes.
inline constexpr std::array<char, 4> run_mark{'T', 'H', 'R', 'U'};

}  // namespace throng::io
