// Tells the formats of levels apart by their content.
#include <algorithm>

#include "files/input_file.hpp"
#include "level/json_outline.hpp"
#include "level/text.hpp"
#include "throng/io/level.hpp"

namespace throng::io {
namespace {

/// A text format shows itself within this many statements.
constexpr int statements_to_try = 1000;
/// Binary data has a zero within this many bytes.
constexpr std::size_t bytes_to_try = 1024;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

bool is_gltf_key(std::string_view key) {
  return is_one_of(key, {"asset", "accessors", "buffers", "bufferViews", "meshes", "nodes"});
}

/// Both an OBJ file and a .gset have `f`, `s` and `v`, but they differ in what follows.
std::optional<LevelFormat> format_shown_by(const Words& words) {
  const std::string first = lower_case(words[0]);
  if (words.size() < 2) return std::nullopt;
  const bool has_numbers_only = std::all_of(words.begin() + 1, words.end(), [](auto word) {
    return word.find_first_not_of("0123456789+-/") == std::string_view::npos;
  });
  if (first == "f") return has_numbers_only ? LevelFormat::obj : LevelFormat::gset;
  if (is_one_of(first, {"s", "c"}) && words.size() > 2) return LevelFormat::gset;
  if (is_one_of(first, {"v", "vt", "vn", "o", "g", "mtllib", "usemtl"})) return LevelFormat::obj;
  if (words.size() == 2 && is_one_of(first, {"type", "height", "width"})) return LevelFormat::grid;
  // A spreadsheet may have put quotes around it.
  const bool has_digit = words[1][0] >= '0' && words[1][0] <= '9';
  if (has_digit && is_one_of(first, {"version", "\"version"})) return LevelFormat::grid_trips;
  return std::nullopt;
}

}  // namespace

std::optional<LevelFormat> level_format(std::string_view content) {
  if (content.starts_with("glTF")) return LevelFormat::glb;
  const Result<std::string_view> text = plain_text(content);
  if (!text || text->substr(0, bytes_to_try).find('\0') != std::string_view::npos) {
    return std::nullopt;
  }
  if (const JsonOutline outline = outline_json(*text); outline.depth > 0) {
    const bool is_gltf = std::any_of(outline.keys.begin(), outline.keys.end(), is_gltf_key);
    return is_gltf ? std::optional(LevelFormat::gltf) : std::nullopt;
  }
  Lines lines(*text);
  Words words;
  for (int i = 0; i < statements_to_try && lines.take_statement(words); ++i) {
    // A scene may open with a comment, which could say anything.
    if (words[0].starts_with('/')) break;
    if (const auto format = format_shown_by(words)) return format;
  }
  return std::nullopt;
}

const char* format_name(LevelFormat format) {
  switch (format) {
    case LevelFormat::obj:
      return "Wavefront OBJ";
    case LevelFormat::gltf:
      return "glTF";
    case LevelFormat::glb:
      return "binary glTF (GLB)";
    case LevelFormat::gset:
      return "RecastDemo geometry set (.gset)";
    case LevelFormat::grid:
      return "Moving AI grid (.map)";
    case LevelFormat::grid_trips:
      return "Moving AI scenario (.scen)";
  }
  return "unknown";
}

}  // namespace throng::io
