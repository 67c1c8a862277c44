// Wavefront OBJ levels.
#include <fmt/core.h>

#include <algorithm>

#include "level/polygon_face.hpp"
#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

/// A face can cross itself the square of this many times.
constexpr std::size_t max_face_corners = 1024;

/// Whether a word could be some exporter's statement. One such as `v1` is a vertex that has lost a
/// space, and passing over that would shift every later index.
bool is_keyword(std::string_view word) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
  const std::size_t digit = word.find_first_not_of(letters);
  if (digit == std::string_view::npos) return true;
  return digit > 1 && word.find_first_not_of("0123456789", digit) == std::string_view::npos;
}

class ObjReader {
 public:
  Status add(const Words& words, std::size_t line) {
    const std::string keyword = lower_case(words[0]);
    if (keyword == "v") return add_vertex(words);
    if (keyword == "f") return add_corners(std::span(words).subspan(1), line);
    from_unreal_ |= keyword == "ae" || keyword.starts_with("rd_");
    if (is_keyword(keyword)) return {};
    return bad_word(words[0], "is not a statement of an OBJ file");
  }

  /// Faces are cut last, since one may name a vertex that comes after it.
  Result<Level> finish() && {
    if (face_sizes_.empty()) return bad_data("the level has no faces");
    if (highest_index_ > vertex_count()) {
      return bad_data(fmt::format("line {}: the face names vertex {}, but there are {}",
                                  highest_line_, highest_index_, vertex_count()));
    }
    std::span<const std::uint32_t> corners = corners_;
    for (const std::size_t size : face_sizes_) {
      add_face(corners.first(size), level_);
      corners = corners.subspan(size);
      Status status = check_count(level_.triangles.size(), max_level_triangles, "triangles");
      if (!status) return status.error();
    }
    if (from_unreal_) {
      level_.warnings.emplace_back(
          "this is Unreal's export, whose area modifiers and rd_ settings are not read");
    }
    return std::move(level_);
  }

 private:
  std::int64_t vertex_count() const { return std::ssize(level_.vertices); }

  Status add_vertex(const Words& words) {
    if (words.size() < 4) return bad_data("a vertex needs three coordinates");
    std::array<float, 3> point{};
    if (Status status = parse_floats(std::span(words).subspan(1, 3), point); !status) return status;
    level_.vertices.push_back({point[0], point[1], point[2]});
    return {};
  }

  Status add_corners(std::span<const std::string_view> words, std::size_t line) {
    // Some exporters write a loose edge as a face.
    if (words.size() < 3) return {};
    if (words.size() > max_face_corners) {
      return bad_data(fmt::format("the face has {} corners, but the limit is {}", words.size(),
                                  max_face_corners));
    }
    for (const std::string_view word : words) {
      // Indices count from 1, or back from the latest vertex.
      std::int64_t index = 0;
      if (!parse_number(word.substr(0, word.find('/')), index) || index == 0 ||
          index < -vertex_count()) {
        return bad_word(word, "names no vertex");
      }
      if (index < 0) index += vertex_count() + 1;
      if (index > highest_index_) {
        highest_index_ = index;
        highest_line_ = line;
      }
      corners_.push_back(static_cast<std::uint32_t>(index - 1));
    }
    face_sizes_.push_back(static_cast<std::uint16_t>(words.size()));
    return check_count(corners_.size() - 2 * face_sizes_.size(), max_level_triangles, "triangles");
  }

  Level level_;
  std::vector<std::uint32_t> corners_;  ///< Of all faces.
  std::vector<std::uint16_t> face_sizes_;
  std::int64_t highest_index_ = 0;
  std::size_t highest_line_ = 0;
  bool from_unreal_ = false;
};

}  // namespace

Result<Level> read_obj(std::string_view text) {
  ObjReader reader;
  Lines lines(text);
  for (Words words; lines.take_statement(words);) {
    if (Status status = reader.add(words, lines.number()); !status) {
      return lines.here(status.error());
    }
  }
  return std::move(reader).finish();
}

}  // namespace throng::io
