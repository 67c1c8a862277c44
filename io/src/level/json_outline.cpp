#include "level/json_outline.hpp"

#include <algorithm>

namespace throng::io {
namespace {

/// Where the string that opens at `start` closes, or else the end of the text.
std::size_t closing_quote(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

}  // namespace

JsonOutline outline_json(std::string_view text) {
  JsonOutline outline;
  std::size_t at = text.find_first_not_of(" \t\r\n");
  if (at == std::string_view::npos || text[at] != '{') return outline;
  std::size_t depth = 0;
  std::string_view last_string;
  do {
    const char letter = text[at];
    if (letter == '{' || letter == '[') outline.depth = std::max(outline.depth, ++depth);
    if (letter == '}' || letter == ']') --depth;
    if (letter == ':' && depth == 1 && !last_string.empty()) outline.keys.push_back(last_string);
    if (letter == '"') {
      const std::size_t end = closing_quote(text, at);
      last_string = text.substr(at + 1, end - at - 1);
      at = end;
    }
  } while (depth > 0 && ++at < text.size() && text[at] != '/');
  return outline;
}

}  // namespace throng::io
