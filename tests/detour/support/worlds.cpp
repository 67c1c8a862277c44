#include "detour/support/worlds.hpp"

#include <DetourNavMeshBuilder.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

namespace throng::test {
namespace {

constexpr float cell = 0.5F;
constexpr int cells = 20;  // Along a tile.
constexpr int cached_tiles = 3;

void initialise(dtNavMesh& mesh, int tiles) {
  const dtNavMeshParams params{.tileWidth = tile_width,
                               .tileHeight = tile_width,
                               .maxTiles = std::max(tiles, 32),
                               .maxPolys = 256};
  EXPECT_EQ(mesh.init(&params), DT_SUCCESS);
}

/// Recast's four directions are -x, +z, +x and -z. The low bits join cells, and the high bits mark
/// the tile's border.
unsigned char connections(int x, int z) {
  const int border =
      (x == 0 ? 1 : 0) | (z == cells - 1 ? 2 : 0) | (x == cells - 1 ? 4 : 0) | (z == 0 ? 8 : 0);
  return static_cast<unsigned char>(border << 4 | (15 & ~border));
}

}  // namespace

TiledWorld::TiledWorld(int columns, int rows) {
  initialise(mesh, columns * rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) add({x, y});
  }
}

dtTileRef TiledWorld::add(const TilePlan& plan) {
  const float x = static_cast<float>(plan.x) * tile_width;
  const float y = static_cast<float>(plan.layer) * 4;
  const float z = static_cast<float>(plan.y) * tile_width;
  const std::array<unsigned short, 18> vertices{0, 0, 0,  10, 0, 0,  20, 0, 0,
                                                0, 0, 20, 10, 0, 20, 20, 0, 20};
  // Four vertices, then what lies beyond each edge: a polygon, or the border on one side.
  const std::array<unsigned short, 16> polygons{0, 3, 4, 1, 0x8000, 0x8001, 1,      0x8003,
                                                1, 4, 5, 2, 0,      0x8001, 0x8002, 0x8003};
  const std::array<unsigned short, 2> flags{1, 3};
  const std::array<unsigned char, 2> areas{0, 7};
  const std::array<unsigned, 8> details{0, 5, 0, 4, 5, 4, 4, 2};
  // Detour drops the vertices that a detail shares with its polygon, so only the hump is given.
  std::array<float, 27> detail_vertices{};
  std::ranges::copy(std::array{x + 2.5F, y + plan.hump, z + 5}, detail_vertices.begin() + 12);
  const std::array<unsigned char, 24> triangles{0, 1, 4, 1, 1, 2, 4, 1, 2, 3, 4, 1,
                                                3, 0, 4, 1, 0, 1, 2, 5, 0, 2, 3, 20};
  const LinkDef link = plan.link.value_or(LinkDef{});
  const std::array ends{link.start.x, link.start.y, link.start.z,
                        link.end.x,   link.end.y,   link.end.z};
  const auto link_flags = static_cast<unsigned short>(link.flags);
  const auto link_area = static_cast<unsigned char>(link.area);
  const unsigned char link_ways = link.both_ways ? 1 : 0;
  const auto link_id = static_cast<unsigned>(link.user_data);
  dtNavMeshCreateParams params{.verts = vertices.data(),
                               .vertCount = 6,
                               .polys = polygons.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = areas.data(),
                               .polyCount = 2,
                               .nvp = 4,
                               .detailMeshes = details.data(),
                               .detailVerts = detail_vertices.data(),
                               .detailVertsCount = 9,
                               .detailTris = triangles.data(),
                               .detailTriCount = 6,
                               .offMeshConVerts = ends.data(),
                               .offMeshConRad = &link.radius,
                               .offMeshConFlags = &link_flags,
                               .offMeshConAreas = &link_area,
                               .offMeshConDir = &link_ways,
                               .offMeshConUserID = &link_id,
                               .offMeshConCount = plan.link ? 1 : 0,
                               .tileX = plan.x,
                               .tileY = plan.y,
                               .tileLayer = plan.layer,
                               .bmin = {x, y, z},
                               .bmax = {x + tile_width, y + 2, z + tile_width},
                               .walkableHeight = 1.8F,
                               .walkableRadius = 0.6F,
                               .walkableClimb = 0.7F,
                               .cs = cell,
                               .ch = cell};
  unsigned char* data = nullptr;
  int size = 0;
  dtTileRef added = 0;
  EXPECT_TRUE(dtCreateNavMeshData(&params, &data, &size));
  EXPECT_EQ(mesh.addTile(data, size, DT_TILE_FREE_DATA, plan.old_ref, &added), DT_SUCCESS);
  return added;
}

void TiledWorld::remove(int x, int y, int layer) {
  EXPECT_EQ(mesh.removeTile(mesh.getTileRefAt(x, y, layer), nullptr, nullptr), DT_SUCCESS);
}

dtPolyRef TiledWorld::ref(int x, int y, unsigned polygon) const {
  return mesh.getPolyRefBase(mesh.getTileAt(x, y, 0)) + polygon;
}

CachedWorld::CachedWorld() {
  initialise(mesh, cached_tiles * cached_tiles);
  const dtTileCacheParams params{.cs = cell,
                                 .ch = cell,
                                 .width = cells,
                                 .height = cells,
                                 .walkableHeight = 2,
                                 .walkableRadius = 0.5F,
                                 .walkableClimb = 0.9F,
                                 .maxSimplificationError = 1.3F,
                                 .maxTiles = 16,
                                 .maxObstacles = 16};
  EXPECT_EQ(cache.init(&params, &memory, this, this), DT_SUCCESS);
  for (int y = 0; y < cached_tiles; ++y) {
    for (int x = 0; x < cached_tiles; ++x) add_layer(x, y);
  }
}

void CachedWorld::add_layer(int x, int y) {
  const float low_x = static_cast<float>(x) * tile_width;
  const float low_z = static_cast<float>(y) * tile_width;
  dtTileCacheLayerHeader header{.magic = DT_TILECACHE_MAGIC,
                                .version = DT_TILECACHE_VERSION,
                                .tx = x,
                                .ty = y,
                                .bmin = {low_x, 0, low_z},
                                .bmax = {low_x + tile_width, 2, low_z + tile_width},
                                .width = cells,
                                .height = cells,
                                .maxx = cells - 1,
                                .maxy = cells - 1};
  std::vector<unsigned char> joins;
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) joins.push_back(connections(column, row));
  }
  const std::vector<unsigned char> heights(joins.size(), 0);
  const std::vector<unsigned char> areas(joins.size(), DT_TILECACHE_WALKABLE_AREA);
  unsigned char* data = nullptr;
  int size = 0;
  ASSERT_EQ(dtBuildTileCacheLayer(this, &header, heights.data(), areas.data(), joins.data(), &data,
                                  &size),
            DT_SUCCESS);
  ASSERT_EQ(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr), DT_SUCCESS);
  ASSERT_EQ(cache.buildNavMeshTilesAt(x, y, &mesh), DT_SUCCESS);
}

dtStatus CachedWorld::compress(const unsigned char* from, int size, unsigned char* to, int room,
                               int* written) {
  *written = std::min(size, room);
  std::copy_n(from, *written, to);
  return DT_SUCCESS;
}

dtStatus CachedWorld::decompress(const unsigned char* from, int size, unsigned char* to, int room,
                                 int* written) {
  return compress(from, size, to, room, written);
}

void CachedWorld::process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
                          unsigned short* flags) {
  std::fill_n(flags, params->polyCount, 1);
}

}  // namespace throng::test
