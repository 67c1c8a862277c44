// Reading a whole text file, and naming it in errors.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/types.hpp"

namespace throng::io {

inline constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20;

/// The same error, said of a file or of a place in one.
inline Error at_place(const std::string& place, const Error& error) {
  return {error.code, place.empty() ? error.message : place + ": " + error.message};
}

Status check_size(std::uintmax_t size, std::uintmax_t limit);

/// Errors name the file.
Result<std::string> read_file(const std::string& path, std::uintmax_t limit);

/// The text without its byte-order mark. UTF-16 is refused by name.
Result<std::string_view> plain_text(std::string_view content);

}  // namespace throng::io
