// Writing to the terminal. Names from users' files stay text there.
#pragma once

#include <string>
#include <string_view>

#include "throng/types.hpp"

namespace throng::cli {

/// The text with each control character, and each byte that is no UTF-8, spelt out like `\x1b`.
std::string printable(std::string_view text);

/// Writes "throng: " and the message to stderr, on one line.
void complain(std::string_view message);

/// Fails if any of the standard output could not be written.
Status flush_output();

}  // namespace throng::cli
