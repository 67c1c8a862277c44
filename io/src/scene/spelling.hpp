// Guesses which name was meant.
#pragma once

#include <span>
#include <string_view>

namespace throng::io {

/// The name that `typed` is a slip of the keys for, whatever its case and its marks between words.
/// Empty if there is none.
std::string_view misspelt_name(std::string_view typed, std::span<const std::string_view> names);

/// The same, or else the first name that holds all of `typed`.
std::string_view likely_name(std::string_view typed, std::span<const std::string_view> names);

}  // namespace throng::io
