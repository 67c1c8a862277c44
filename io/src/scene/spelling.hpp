// Guesses which name was meant.
#pragma once

#include <span>
#include <string_view>

#include "throng/io/suggest.hpp"

namespace throng::io {

/// The nearest name that is within a few typing errors of `typed`. Empty if there is none. It is
/// the first step of `suggest_name`.
std::string_view misspelt_name(std::string_view typed, std::span<const std::string_view> names);

}  // namespace throng::io
