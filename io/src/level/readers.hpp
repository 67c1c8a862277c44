// The reader of each level format. Text comes without its byte-order mark.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "files/input_file.hpp"
#include "throng/io/level.hpp"

namespace throng::io {

inline constexpr std::uintmax_t max_level_size = 1024 * mebibyte;
inline constexpr std::size_t max_level_triangles = std::size_t{1} << 25;

Result<Level> read_obj(std::string_view text);

}  // namespace throng::io
