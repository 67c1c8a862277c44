// Hands a level's content to the reader of its format.
#include <fmt/core.h>

#include <algorithm>

#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

struct ForeignFormat {
  std::string_view start;
  const char* name = "";
};

constexpr std::array<ForeignFormat, 9> foreign_formats{{
    {"Kaydara FBX", "FBX"},
    {"; FBX", "FBX"},
    {"BLENDER", "a Blender file"},
    {"ply", "PLY"},
    {"solid", "STL"},
    {"<?xml", "XML, such as Collada"},
    {"PK\x03\x04", "a zip archive"},
    {"\x1F\x8B", "compressed with gzip"},
    {"version https://git-lfs", "a Git LFS pointer, whose file was never fetched"},
}};

Error no_level(std::string_view text) {
  const char* const formats = "OBJ, glTF, GLB, a .gset, or a Moving AI .map or .scen";
  if (text.empty()) return bad_data("the file is empty");
  for (const ForeignFormat& foreign : foreign_formats) {
    if (text.starts_with(foreign.start)) {
      return bad_data(fmt::format("this is {}, but a level is {}", foreign.name, formats));
    }
  }
  const bool binary = text.find('\0') != std::string_view::npos;
  return bad_data(fmt::format("this is {}, which is {}",
                              binary ? "binary data, and no level" : "no level", formats));
}

Result<Level> read_content(std::string_view content, NamedFiles& files) {
  if (Status status = check_size(content.size(), max_level_size); !status) return status.error();
  const Result<std::string_view> text = plain_text(content);
  if (!text) return text.error();
  const std::optional<LevelFormat> format = level_format(content);
  if (!format) return no_level(*text);
  switch (*format) {
    case LevelFormat::obj:
      return read_obj(*text);
    case LevelFormat::gset:
      return read_gset(*text, files);
    case LevelFormat::grid:
      return read_grid(*text);
    case LevelFormat::grid_trips:
      return read_grid_trips(*text, files);
    case LevelFormat::gltf:
    case LevelFormat::glb:
      break;
  }
  return read_gltf(*text, files);
}

}  // namespace

Status check_count(std::uint64_t count, std::uint64_t limit, const char* things) {
  if (count <= limit) return {};
  return Error{ErrorCode::limit,
               fmt::format("the level is over the limit of {} {}", limit, things)};
}

Result<Level> read_named_level(std::string_view name, std::initializer_list<LevelFormat> formats,
                               NamedFiles& files) {
  const Result<std::string> content = files.search(name);
  if (!content) return content.error();
  const LevelOptions options = files.options_for_last();
  const std::optional<LevelFormat> format = level_format(*content);
  if (format && std::find(formats.begin(), formats.end(), *format) == formats.end()) {
    return bad_data(fmt::format("{} is a {}, where a {} is needed", options.path,
                                format_name(*format), format_name(*formats.begin())));
  }
  return read_level(*content, options);
}

Result<Level> read_level(std::string_view content, const LevelOptions& options) {
  NamedFiles files(options);
  Result<Level> level = read_content(content, files);
  if (!level) return at_place(options.path, level.error());
  level->files.insert(level->files.begin(), files.paths().begin(), files.paths().end());
  return level;
}

Result<Level> load_level(const std::string& path) {
  const Result<std::string> content = read_file(path, max_level_size);
  if (!content) return content.error();
  return read_level(*content, {.path = path});
}

}  // namespace throng::io
