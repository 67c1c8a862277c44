// Joins the loose pieces of a floor into polygons that meet edge to edge.
// The core and throng::io share it. It is not part of the API.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "throng/types.hpp"

namespace throng::detail {

/// Convex, and counter-clockwise when seen from above.
using FloorPiece = std::vector<Vec3>;

/// A triangle of either winding.
FloorPiece face_up(Vec3 a, Vec3 b, Vec3 c);

struct FloorMesh {
  static constexpr std::size_t most_corners = 6;

  /// A polygon, as indices of vertices.
  using Ring = std::vector<std::uint32_t>;

  std::vector<Vec3> vertices;
  std::vector<Ring> polygons;
  std::vector<std::uint32_t> pieces;  ///< The one that each polygon came from.
};

class EdgeOwners {
 public:
  explicit EdgeOwners(const FloorMesh& mesh);

  /// The first polygon that has an edge from one vertex to the other.
  std::optional<std::uint32_t> find(std::uint32_t from, std::uint32_t to) const;

 private:
  std::vector<std::array<std::uint32_t, 3>> edges_;  ///< From, to and polygon, sorted.
};

/// How near two points must be to count as one.
struct WeldReach {
  /// For an exported navmesh with no X or Z beyond `farthest`.
  static WeldReach for_triangles(float agent_height, float agent_climb, float farthest);

  float sideways = 0;
  float up = 0;        ///< Beyond `sideways`, which serves for rounding.
  float thinnest = 0;  ///< A thinner piece is dropped. Splitting edges closes its gap.
};

/// Welds corners, drops pieces that have no area or come twice, splits an edge wherever a corner
/// lies on it, and cuts polygons between their vertices until none has over `most_corners`.
/// `fixed` points are welded first, and split edges too.
FloorMesh join_floor(std::span<const FloorPiece> pieces, std::span<const Vec3> fixed,
                     WeldReach reach);

}  // namespace throng::detail
