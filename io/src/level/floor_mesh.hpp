// Joins the loose pieces of a floor into polygons that meet edge to edge, as Detour's must.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "level/floor_pieces.hpp"

namespace throng::io {

struct FloorMesh {
  static constexpr std::size_t most_corners = 6;

  /// A polygon, as indices of vertices.
  using Ring = std::vector<std::uint32_t>;

  /// For each edge from one vertex to another, by `edge_key`, the first polygon that has it.
  std::unordered_map<std::uint64_t, std::uint32_t> edge_owners() const;
  static std::uint64_t edge_key(std::uint64_t from, std::uint64_t to) { return from << 32 | to; }

  std::vector<Vec3> vertices;
  std::vector<Ring> polygons;
};

/// How near two points must be to count as one.
struct WeldReach {
  float sideways = 0;
  float up = 0;        ///< Beyond `sideways`, which serves for rounding.
  float thinnest = 0;  ///< A thinner piece is dropped. Splitting edges closes its gap.
};

/// Welds corners, drops pieces that have no area or come twice, splits an edge wherever a corner
/// lies on it, and cuts polygons between their vertices until none has over `most_corners`.
/// `fixed` points are welded first, and split edges too.
FloorMesh join_floor(std::span<const FloorPiece> pieces, std::span<const Vec3> fixed,
                     WeldReach reach);

}  // namespace throng::io
