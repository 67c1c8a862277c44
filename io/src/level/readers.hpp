// The reader of each level format. Text comes without its byte-order mark.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "files/input_file.hpp"
#include "level/named_files.hpp"
#include "throng/io/level.hpp"

namespace throng::io {

inline constexpr std::uintmax_t max_level_size = 1024 * mebibyte;
inline constexpr std::size_t max_level_triangles = std::size_t{1} << 25;

/// Refuses a count of `things` that is over its limit.
Status check_count(std::uint64_t count, std::uint64_t limit, const char* things);

/// Reads the level that another one names, which must have one of `formats`.
Result<Level> read_named_level(std::string_view name, std::initializer_list<LevelFormat> formats,
                               NamedFiles& files);

Result<Level> read_obj(std::string_view text);
/// Text or GLB.
Result<Level> read_gltf(std::string_view content, NamedFiles& files);
Result<Level> read_gset(std::string_view text, NamedFiles& files);
Result<Level> read_grid(std::string_view text);
Result<Level> read_grid_trips(std::string_view text, NamedFiles& files);

}  // namespace throng::io
