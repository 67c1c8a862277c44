#include "support/floors.hpp"

#include <array>
#include <cmath>

namespace throng::test {

namespace {

struct SlabTile {
  SlabTile(int index, const Slab& slab)
      : key{index, 0, 0},
        vertices{{{slab.x0, slab.y, slab.z0},
                  {slab.x1, slab.y, slab.z0},
                  {slab.x1, slab.y, slab.z1},
                  {slab.x0, slab.y, slab.z1}}},
        polygon{.index_count = 4,
                .flags = slab.flags,
                .area = slab.area,
                .ref = static_cast<PolygonRef>(index) + 1} {}

  TileDef def() const { return {key, vertices, indices, {&polygon, 1}}; }

  TileKey key;
  std::array<Vec3, 4> vertices;
  std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  PolygonDef polygon;
};

}  // namespace

NavMesh slabs(const std::vector<Slab>& slabs, const std::vector<LinkDef>& links,
              const NavMeshDef& def) {
  std::vector<SlabTile> tiles;
  tiles.reserve(slabs.size());
  std::vector<TileDef> defs;
  for (const Slab& slab : slabs) {
    tiles.emplace_back(static_cast<int>(tiles.size()), slab);
    defs.push_back(tiles.back().def());
  }
  defs.front().links = links;
  return NavMesh::create(def, defs).value();
}

Status put_slab(NavMesh& mesh, int index, const Slab& slab) {
  const SlabTile tile(index, slab);
  const TileDef def = tile.def();
  return mesh.change_tiles({&def, 1});
}

NavMesh open_field(float half_width) {
  return slabs({{-half_width, -half_width, half_width, half_width}});
}

NavMesh from_rows(const std::vector<std::string>& rows, float cell_size, const NavMeshDef& def) {
  const auto depth = static_cast<std::uint32_t>(rows.size());
  const auto width = static_cast<std::uint32_t>(rows.front().size());
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<PolygonDef> polygons;
  for (std::uint32_t z = 0; z <= depth; ++z) {
    for (std::uint32_t x = 0; x <= width; ++x) {
      const std::uint32_t at = z * (width + 1) + x;
      vertices.push_back({static_cast<float>(x) * cell_size, 0, static_cast<float>(z) * cell_size});
      if (x == width || z == depth || rows[z][x] == '#') continue;
      const char cell = rows[z][x];
      polygons.push_back({.first_index = static_cast<std::uint32_t>(indices.size()),
                          .index_count = 4,
                          .area = cell >= '0' && cell <= '9' ? std::uint32_t(cell - '0') : 0});
      indices.insert(indices.end(), {at, at + 1, at + width + 2, at + width + 1});
    }
  }
  const TileDef tile{{}, vertices, indices, polygons};
  return NavMesh::create(def, {&tile, 1}).value();
}

float apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

}  // namespace throng::test
