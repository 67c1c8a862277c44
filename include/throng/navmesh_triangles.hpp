// Making a navmesh from loose triangles, such as those that an engine exports of its own navmesh.
#pragma once

#include <cstdint>
#include <span>

#include "throng/navmesh.hpp"

namespace throng {

/// A floor that is walkable as it stands: nothing is baked, and it is not shrunk.
struct TriangleFloor {
  static constexpr std::uint32_t max_triangles = 1U << 22;

  std::span<const Vec3> vertices;
  std::span<const std::uint32_t> indices;  ///< Three for each triangle, in either winding.
  std::span<const std::uint32_t> areas;    ///< One for each triangle, or none for area 0.
  std::span<const LinkDef> links;
};

/// Welds vertices that are within 1/400 of `agent_height` sideways and `agent_climb` up or down,
/// splits edges at T-junctions, and drops triangles that come twice or have no area. The mesh has
/// one tile.
Result<NavMesh> navmesh_from_triangles(const TriangleFloor& floor, const NavMeshDef& def = {});

}  // namespace throng
