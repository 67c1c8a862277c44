// Converts the polygons of a Detour tile to the plain arrays of a `TileDef`. The tile may be bytes
// in a file, or the structs of a game's own build of Detour.
//
// Throng's own libraries share the headers in this folder. They are not API, and may change.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "throng/navmesh.hpp"

namespace throng::detail {

/// Owns the arrays. `List` is a vector that takes its memory from an `Allocator`.
template <template <class> class List>
struct TileBuilder {
  explicit TileBuilder(const Allocator& memory)
      : vertices(memory), indices(memory), polygons(memory), triangles(memory), links(memory) {}

  TileDef def() const { return {key, vertices, indices, polygons, triangles, links}; }

  /// Adds a polygon of the floor, once all vertices are there. `Polygon` reads a `dtPoly`, and has
  /// `room` for vertices, `corner_count()`, `vertex(k)`, `neighbour(k)`, `flags()` and `area()`.
  /// An error's message starts with a verb, so that the caller can name the polygon before it.
  template <class Polygon>
  Status add_polygon(const Polygon& polygon, PolygonRef ref) {
    const std::uint32_t corners = polygon.corner_count();
    if (corners < 3 || corners > polygon.room) {
      return Error{ErrorCode::bad_data, "has " + std::to_string(corners) +
                                            " vertices, but must have from 3 to " +
                                            std::to_string(polygon.room)};
    }
    PolygonDef def{.first_index = static_cast<std::uint32_t>(indices.size()),
                   .index_count = corners,
                   .flags = polygon.flags(),
                   .area = polygon.area(),
                   .first_detail_triangle = static_cast<std::uint32_t>(triangles.size()),
                   .ref = ref};
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
      const std::uint32_t vertex = polygon.vertex(corner);
      if (vertex >= vertices.size()) {
        return Error{ErrorCode::bad_data, "names vertex " + std::to_string(vertex) +
                                              ", but there are " + std::to_string(vertices.size())};
      }
      indices.push_back(vertex);
      // Neighbours count from 1, and 0 is a wall.
      if (polygon.neighbour(corner) == 0) def.walls |= 1U << corner;
    }
    polygons.push_back(def);
    return {};
  }

  /// Adds a detail triangle to the last polygon. Its indices run over the polygon's own corners,
  /// then over its detail vertices. `detail_vertex(k)` gives the k-th of those, as `Result<Vec3>`.
  template <class DetailVertex>
  Status add_detail_triangle(const std::array<std::uint32_t, 3>& corners,
                             const DetailVertex& detail_vertex) {
    PolygonDef& polygon = polygons.back();
    std::array<Vec3, 3> triangle;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      if (corners[k] < polygon.index_count) {
        triangle[k] = vertices[indices[polygon.first_index + corners[k]]];
        continue;
      }
      const Result<Vec3> point = detail_vertex(corners[k] - polygon.index_count);
      if (!point) return point.error();
      triangle[k] = *point;
    }
    triangles.push_back(triangle);
    ++polygon.detail_triangle_count;
    return {};
  }

  TileKey key;
  List<Vec3> vertices;
  List<std::uint32_t> indices;
  List<PolygonDef> polygons;
  List<std::array<Vec3, 3>> triangles;
  List<LinkDef> links;
};

}  // namespace throng::detail
