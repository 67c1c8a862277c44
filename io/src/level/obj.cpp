// Wavefront OBJ levels.
//
// tinyobjloader reads a bad number as zero and names no line, so each vertex and face is checked
// here first. It then gets only those statements, and cuts the faces into triangles.
#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "files/input_file.hpp"
#include "throng/io/level.hpp"

namespace throng::io {
namespace {

constexpr std::uintmax_t max_level_size = 1024 * mebibyte;
/// Cutting a face into triangles takes at least the square of its corners.
constexpr std::size_t max_face_corners = 1024;
constexpr std::size_t max_quote = 40;
/// All that the format's statements are spelt with, `curv2` and `c_interp` among them.
constexpr std::string_view keyword_letters = "abcdefghijklmnopqrstuvwxyz_2";

using Words = std::vector<std::string_view>;

/// Splits text into statements. A comment ends one, and a final backslash continues it.
class Statements {
 public:
  explicit Statements(std::string_view text) : rest_(text) {}

  std::size_t line() const { return line_; }

  bool next(Words& words) {
    words.clear();
    if (rest_.empty()) return false;
    split(take_line(), words);
    while (!words.empty() && words.back() == "\\") {
      words.pop_back();
      split(take_line(), words);
    }
    return true;
  }

 private:
  std::string_view take_line() {
    const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), ends_line));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++line_;
    return line.substr(0, line.find('#'));
  }

  static void split(std::string_view line, Words& words) {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
    const auto* start = std::find_if_not(line.begin(), line.end(), is_blank);
    while (start != line.end()) {
      const auto* const end = std::find_if(start, line.end(), is_blank);
      words.emplace_back(start, end);
      start = std::find_if_not(end, line.end(), is_blank);
    }
  }

  std::string_view rest_;
  std::size_t line_ = 0;
};

template <class Number>
bool parse(std::string_view word, Number& number) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
  return fault == std::errc{} && end == word.data() + word.size();
}

Error bad_word(std::string_view word, const std::string& cause) {
  return {ErrorCode::bad_data, fmt::format("\"{}\" {}", word.substr(0, max_quote), cause)};
}

/// Whether the triangles a-b-c and a-c-d face opposite ways, as when a-c lies outside the quad.
bool folds(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto dot = [a](Vec3 p, Vec3 q) {
    return double{p.x - a.x} * (q.x - a.x) + double{p.y - a.y} * (q.y - a.y) +
           double{p.z - a.z} * (q.z - a.z);
  };
  // The dot product of their normals, by Lagrange's identity.
  return dot(b, c) * dot(c, d) < dot(b, d) * dot(c, c);
}

/// The vertices and faces of a file, checked and written plainly.
class Geometry {
 public:
  Status add(const Words& words, std::size_t line) {
    if (words.empty()) return {};
    if (words[0] == "v") return add_vertex(words);
    if (words[0] == "f") return add_face(words, line);
    // A vertex that is passed over would shift every later index.
    const bool is_keyword = words[0].find_first_not_of(keyword_letters) == std::string_view::npos;
    if (is_keyword) return {};
    return bad_word(words[0], "is not a statement of an OBJ file");
  }

  Result<std::string> finish() && {
    if (highest_index_ == 0) return Error{ErrorCode::bad_data, "the level has no faces"};
    if (highest_index_ > vertex_count()) {
      return Error{ErrorCode::bad_data,
                   fmt::format("line {}: the face names vertex {}, but there are {}", highest_line_,
                               highest_index_, vertex_count())};
    }
    return std::move(text_);
  }

 private:
  std::int64_t vertex_count() const { return std::ssize(vertices_); }

  Status add_vertex(const Words& words) {
    if (words.size() < 4) return Error{ErrorCode::bad_data, "a vertex needs three coordinates"};
    Vec3& vertex = vertices_.emplace_back();
    text_ += 'v';
    std::size_t next = 1;
    for (float* coordinate : {&vertex.x, &vertex.y, &vertex.z}) {
      const std::string_view word = words[next++];
      double number = 0;
      if (!parse(word, number) || !(std::fabs(number) <= max_coordinate)) {
        return bad_word(word,
                        fmt::format("is not a number like -1.5, within {:g}", max_coordinate));
      }
      *coordinate = static_cast<float>(number);
      text_.append(" ").append(word);
    }
    text_ += '\n';
    return {};
  }

  Status add_face(const Words& words, std::size_t line) {
    const std::size_t corners = words.size() - 1;
    if (corners < 3 || corners > max_face_corners) {
      return Error{ErrorCode::bad_data,
                   fmt::format("the face has {} corners, but must have from 3 to {}", corners,
                               max_face_corners)};
    }
    face_.clear();
    for (const std::string_view word : std::span(words).subspan(1)) {
      // Indices count from 1, or back from the latest vertex.
      std::int64_t index = 0;
      if (!parse(word.substr(0, word.find('/')), index) || index == 0 || index < -vertex_count()) {
        return bad_word(word, "names no vertex");
      }
      if (index < 0) index += vertex_count() + 1;
      if (index > highest_index_) {
        highest_index_ = index;
        highest_line_ = line;
      }
      face_.push_back(index);
    }
    if (!write_concave_quad()) write_face(face_);
    return {};
  }

  /// tinyobjloader cuts every quad along its shorter diagonal, even one that lies outside it.
  bool write_concave_quad() {
    if (face_.size() != 4 || highest_index_ > vertex_count()) return false;
    const auto at = [this](std::int64_t index) {
      return vertices_[static_cast<std::size_t>(index - 1)];
    };
    for (const std::size_t first : {0U, 1U}) {
      const auto corner = [&](std::size_t k) { return face_[(first + k) % 4]; };
      if (!folds(at(corner(0)), at(corner(1)), at(corner(2)), at(corner(3)))) continue;
      write_face(std::array{corner(1), corner(2), corner(3)});
      write_face(std::array{corner(1), corner(3), corner(0)});
      return true;
    }
    return false;
  }

  void write_face(std::span<const std::int64_t> indices) {
    text_ += 'f';
    for (const std::int64_t index : indices) text_.append(" ").append(std::to_string(index));
    text_ += '\n';
  }

  std::string text_;
  std::vector<Vec3> vertices_;
  std::vector<std::int64_t> face_;
  std::int64_t highest_index_ = 0;
  std::size_t highest_line_ = 0;
};

Result<std::string> check_geometry(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::bad_data, "this is binary data, and not the text of an OBJ level"};
  }
  Geometry geometry;
  Statements statements(text);
  for (Words words; statements.next(words);) {
    if (Status status = geometry.add(words, statements.line()); !status) {
      return at_place(fmt::format("line {}", statements.line()), status.error());
    }
  }
  return std::move(geometry).finish();
}

Result<Level> triangulate(const std::string& geometry) {
  tinyobj::ObjReaderConfig config;
  config.vertex_color = false;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(geometry, "", config)) {
    return Error{ErrorCode::bad_data, reader.Error()};
  }
  Level level;
  const std::vector<float>& coordinates = reader.GetAttrib().vertices;
  for (std::size_t i = 0; i + 2 < coordinates.size(); i += 3) {
    level.vertices.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
  }
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    const auto corner = [&shape](std::size_t i) {
      return static_cast<std::uint32_t>(shape.mesh.indices[i].vertex_index);
    };
    for (std::size_t i = 0; i + 2 < shape.mesh.indices.size(); i += 3) {
      level.triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
  }
  return level;
}

}  // namespace

Result<Level> read_level(std::string_view content) {
  if (Status status = check_size(content.size(), max_level_size); !status) return status.error();
  const Result<std::string_view> text = plain_text(content);
  if (!text) return text.error();
  const Result<std::string> geometry = check_geometry(*text);
  if (!geometry) return geometry.error();
  return triangulate(*geometry);
}

Result<Level> load_level(const std::string& path) {
  const Result<std::string> content = read_file(path, max_level_size);
  if (!content) return content.error();
  Result<Level> level = read_level(*content);
  if (!level) return at_place(path, level.error());
  return level;
}

}  // namespace throng::io
