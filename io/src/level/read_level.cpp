// Hands a level's content to the reader of its format.
#include <fmt/core.h>

#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

Result<Level> read_content(std::string_view content) {
  if (Status status = check_size(content.size(), max_level_size); !status) return status.error();
  const Result<std::string_view> text = plain_text(content);
  if (!text) return text.error();
  if (text->find('\0') != std::string_view::npos) {
    return bad_data("this is binary data, and not the text of an OBJ level");
  }
  return read_obj(*text);
}

}  // namespace

Result<Level> read_level(std::string_view content, const LevelOptions& options) {
  Result<Level> level = read_content(content);
  if (!level) return at_place(options.path, level.error());
  return level;
}

Result<Level> load_level(const std::string& path) {
  const Result<std::string> content = read_file(path, max_level_size);
  if (!content) return content.error();
  return read_level(*content, {.path = path});
}

}  // namespace throng::io
