// Joins the loose pieces of a floor into polygons that meet edge to edge, as Detour's must.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "level/floor_pieces.hpp"

namespace throng::io {

struct FloorMesh {
  static constexpr std::size_t most_corners = 6;

  /// A polygon, as indices of vertices.
  using Ring = std::vector<std::uint32_t>;

  std::vector<Vec3> vertices;
  std::vector<Ring> polygons;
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
