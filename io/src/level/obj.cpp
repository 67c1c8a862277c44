// Wavefront OBJ levels.
//
// tinyobjloader reads a bad number as zero and names no line, so each vertex and face is checked
// here first. It then gets only those statements, and cuts the faces into triangles.
#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

/// Cutting a face into triangles takes at least the square of its corners.
constexpr std::size_t max_face_corners = 1024;
/// All that the format's statements are spelt with, `curv2` and `c_interp` among them.
constexpr std::string_view keyword_letters = "abcdefghijklmnopqrstuvwxyz_2";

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
    const auto numbers = std::span(words).subspan(1, 3);
    std::array<float, 3> point{};
    if (Status status = parse_floats(numbers, point); !status) return status;
    vertices_.push_back({point[0], point[1], point[2]});
    text_ += 'v';
    for (const std::string_view number : numbers) text_.append(" ").append(number);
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
    triangle_count_ += corners - 2;
    Status status = check_count(triangle_count_, max_level_triangles, "triangles");
    if (!status) return status;
    face_.clear();
    for (const std::string_view word : std::span(words).subspan(1)) {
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
  std::size_t triangle_count_ = 0;
};

Result<std::string> check_geometry(std::string_view text) {
  Geometry geometry;
  Lines lines(text);
  for (Words words; lines.take_statement(words);) {
    if (Status status = geometry.add(words, lines.number()); !status) {
      return lines.here(status.error());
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

Result<Level> read_obj(std::string_view text) {
  const Result<std::string> geometry = check_geometry(text);
  if (!geometry) return geometry.error();
  return triangulate(*geometry);
}

}  // namespace throng::io
