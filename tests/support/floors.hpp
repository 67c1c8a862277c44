// Exact navmeshes for tests, made of rectangles.
#pragma once

#include <vector>

#include "throng/navmesh.hpp"

namespace throng::test {

/// A level rectangle of floor. Rectangles that touch at about the same height are joined.
struct Slab {
  float x0 = 0;
  float z0 = 0;
  float x1 = 0;
  float z1 = 0;
  float y = 0;
  std::uint32_t area = 0;
  std::uint32_t flags = 1;
};

/// Slab k is polygon ref k + 1, alone in the tile with key {k, 0, 0}. The links go in tile 0. By
/// default the floor counts as baked for the default agent, whose centre can reach every edge.
NavMesh slabs(const std::vector<Slab>& slabs, const std::vector<LinkDef>& links = {},
              const NavMeshDef& def = {.agent_radius = 0.6F});

/// Adds a slab to a mesh, or replaces one, as number `index`.
Status put_slab(NavMesh& mesh, int index, const Slab& slab);

/// One square polygon around the origin.
NavMesh open_field(float half_width = 50);

/// One square polygon for each character but '#', all in one tile. Row 0 starts at z = 0. A digit
/// gives its polygon that area.
NavMesh from_rows(const std::vector<std::string>& rows, float cell_size,
                  const NavMeshDef& def = {.agent_radius = 0.6F});

float apart(Vec3 a, Vec3 b);

}  // namespace throng::test
