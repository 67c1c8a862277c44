#include "terminal.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace throng::cli {

std::string printable(std::string_view text) {
  // fmt's debug form escapes quotes and backslashes too, which messages and paths are full of.
  std::string shown;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of("\"\\"));
    const std::string quoted = fmt::format("{:?}", piece);
    shown.append(quoted, 1, quoted.size() - 2).append(text.substr(piece.size(), 1));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return shown;
}

void complain(std::string_view message) {
  std::fprintf(stderr, "throng: %s\n", printable(message).c_str());
}

Status flush_output() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return {};
  return Error{ErrorCode::file,
               "cannot write the standard output: " + std::generic_category().message(errno)};
}

}  // namespace throng::cli
