#include "throng/navmesh_triangles.hpp"

#include "base/check.hpp"
#include "throng/detail/floor_mesh.hpp"

namespace throng {
namespace {

Status check_floor(const TriangleFloor& floor, const NavMeshDef& def) {
  const std::size_t count = floor.indices.size() / 3;
  if (floor.indices.size() % 3 != 0) {
    return fail(ErrorCode::invalid_argument, "there are %zu indices, but each triangle needs three",
                floor.indices.size());
  }
  if (count > TriangleFloor::max_triangles) {
    return fail(ErrorCode::limit, "there are %zu triangles, but the most is %u", count,
                TriangleFloor::max_triangles);
  }
  if (!floor.areas.empty() && floor.areas.size() != count) {
    return fail(ErrorCode::invalid_argument, "there are %zu areas for %zu triangles",
                floor.areas.size(), count);
  }
  Check check;
  check.positive("agent_height", def.agent_height).not_negative("agent_climb", def.agent_climb);
  for (const std::uint32_t area : floor.areas) check.within("an area", area, 0, area_count - 1);
  for (const std::uint32_t index : floor.indices) {
    if (index >= floor.vertices.size()) {
      return fail(ErrorCode::invalid_argument, "an index is %u, but there are %zu vertices", index,
                  floor.vertices.size());
    }
    check.point("a vertex", floor.vertices[index]);
  }
  return check.status();
}

}  // namespace

Result<NavMesh> navmesh_from_triangles(const TriangleFloor& floor, const NavMeshDef& def) {
  if (const Status status = check_floor(floor, def); !status) return status.error();
  std::vector<detail::FloorPiece> pieces;
  float farthest = 0;
  for (std::size_t first = 0; first < floor.indices.size(); first += 3) {
    const auto corner = [&](std::size_t k) { return floor.vertices[floor.indices[first + k]]; };
    pieces.push_back(detail::face_up(corner(0), corner(1), corner(2)));
    for (const Vec3 point : pieces.back()) {
      farthest = std::max({farthest, std::fabs(point.x), std::fabs(point.z)});
    }
  }
  const detail::FloorMesh mesh = detail::join_floor(
      pieces, {}, detail::WeldReach::for_triangles(def.agent_height, def.agent_climb, farthest));
  if (mesh.polygons.empty()) {
    return fail(ErrorCode::invalid_argument,
                "none of the %zu triangles has an area when seen from above; Y must be up",
                pieces.size());
  }

  std::vector<std::uint32_t> indices;
  std::vector<PolygonDef> polygons;
  for (std::size_t k = 0; k < mesh.polygons.size(); ++k) {
    const detail::FloorMesh::Ring& ring = mesh.polygons[k];
    polygons.push_back({.first_index = static_cast<std::uint32_t>(indices.size()),
                        .index_count = static_cast<std::uint32_t>(ring.size()),
                        .area = floor.areas.empty() ? 0 : floor.areas[mesh.pieces[k]]});
    indices.insert(indices.end(), ring.begin(), ring.end());
  }
  const TileDef tile{
      .vertices = mesh.vertices, .indices = indices, .polygons = polygons, .links = floor.links};
  return NavMesh::create(def, {&tile, 1});
}

}  // namespace throng
