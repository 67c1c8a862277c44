// Small meshes that several tests use.
#pragma once

#include <array>
#include <vector>

#include "nav/valid_mesh.hpp"

namespace throng::test {

inline NavMesh l_shape() { return validated(slabs({{0, 0, 10, 2}, {8, 2, 10, 10}})); }

inline Result<NavMesh> one_polygon(std::vector<Vec3> vertices, PolygonDef polygon,
                                   std::vector<std::array<Vec3, 3>> detail = {}) {
  const std::vector<std::uint32_t> indices{0, 1, 2, 3};
  const TileDef tile{{}, vertices, indices, {&polygon, 1}, detail};
  Result<NavMesh> mesh = NavMesh::create({}, {&tile, 1});
  if (mesh) expect_valid(*mesh);
  return mesh;
}

}  // namespace throng::test
