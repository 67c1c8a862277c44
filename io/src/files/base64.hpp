// Base64, through libb64.
#pragma once

#include <string>
#include <string_view>

namespace throng::io {

/// Letters that are no digits of it are passed over.
std::string from_base64(std::string_view text);
/// On one line.
std::string to_base64(std::string_view bytes);

}  // namespace throng::io
