#include "tile_cache.hpp"

#include <Recast.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>

namespace throng::bench {
namespace {

constexpr float cell_width = 0.3F;
constexpr float cell_height = 0.2F;
constexpr int tile_cells = 48;
constexpr int border_cells = 3;
constexpr float tile_width = tile_cells * cell_width;
constexpr int most_obstacles = 1024;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::vector<float> triangles_of(const NavMesh& floor) {
  std::vector<float> corners;
  for (const PolygonInfo& polygon : floor.polygons()) {
    for (std::size_t k = 2; k < polygon.edges.size(); ++k) {
      for (const std::size_t corner : {std::size_t{0}, k - 1, k}) {
        const Vec3 at = polygon.edges[corner].start;
        corners.insert(corners.end(), {at.x, at.y, at.z});
      }
    }
  }
  return corners;
}

}  // namespace

Status TileCache::build(const NavMesh& floor) {
  const NavMeshInfo info = floor.info();
  const auto [low, high] = info.bounds;
  const auto columns = static_cast<int>(std::ceil((high.x - low.x) / tile_width));
  const auto rows = static_cast<int>(std::ceil((high.z - low.z) / tile_width));
  const auto tiles = static_cast<int>(std::bit_ceil(static_cast<unsigned>(columns * rows)));
  const dtNavMeshParams frame{
      {low.x, low.y - 1, low.z}, tile_width, tile_width, tiles, (1 << 22) / tiles};
  const dtTileCacheParams params{.orig = {low.x, low.y - 1, low.z},
                                 .cs = cell_width,
                                 .ch = cell_height,
                                 .width = tile_cells,
                                 .height = tile_cells,
                                 .walkableHeight = info.def.agent_height,
                                 .walkableRadius = info.def.agent_radius,
                                 .walkableClimb = info.def.agent_climb,
                                 .maxSimplificationError = 1.3F,
                                 .maxTiles = tiles,
                                 .maxObstacles = most_obstacles};
  bool is_built = dtStatusSucceed(mesh_.init(&frame)) &&
                  dtStatusSucceed(cache_.init(&params, &memory_, this, this));
  const std::vector<float> triangles = triangles_of(floor);
  for (int tile = 0; is_built && tile < columns * rows; ++tile) {
    is_built = add_tile(tile % columns, tile / columns, triangles);
  }
  return is_built ? Status{} : Error{ErrorCode::limit, "the tile cache cannot be built"};
}

bool TileCache::add_tile(int x, int z, const std::vector<float>& triangles) {
  constexpr int side = tile_cells + 2 * border_cells;
  constexpr int head_cells = 10;
  constexpr int climb_cells = 4;
  const float* origin = cache_.getParams()->orig;
  const auto start = [](int tile) {
    return static_cast<float>(tile * tile_cells - border_cells) * cell_width;
  };
  const std::array low{origin[0] + start(x), origin[1], origin[2] + start(z)};
  const std::array high{low[0] + side * cell_width, low[1] + 4, low[2] + side * cell_width};
  const std::vector<unsigned char> areas(triangles.size() / 9, RC_WALKABLE_AREA);
  rcContext log(false);
  const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(),
                                            rcFreeHeightfieldLayerSet);
  if (!rcCreateHeightfield(&log, *solid, side, side, low.data(), high.data(), cell_width,
                           cell_height) ||
      !rcRasterizeTriangles(&log, triangles.data(), areas.data(), static_cast<int>(areas.size()),
                            *solid) ||
      !rcBuildCompactHeightfield(&log, head_cells, climb_cells, *solid, *open) ||
      !rcBuildHeightfieldLayers(&log, *open, border_cells, head_cells, *layers)) {
    return false;
  }
  for (int index = 0; index < layers->nlayers; ++index) {
    const rcHeightfieldLayer& layer = layers->layers[index];
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                  DT_TILECACHE_VERSION,
                                  x,
                                  z,
                                  index,
                                  {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
                                  {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
                                  byte(layer.hmin),
                                  byte(layer.hmax),
                                  byte(layer.width),
                                  byte(layer.height),
                                  byte(layer.minx),
                                  byte(layer.maxx),
                                  byte(layer.miny),
                                  byte(layer.maxy)};
    unsigned char* data = nullptr;
    int size = 0;
    if (dtStatusFailed(dtBuildTileCacheLayer(this, &header, layer.heights, layer.areas, layer.cons,
                                             &data, &size)) ||
        dtStatusFailed(cache_.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr))) {
      return false;
    }
  }
  return dtStatusSucceed(cache_.buildNavMeshTilesAt(x, z, &mesh_));
}

dtObstacleRef TileCache::add(const Volume& volume) {
  // The tile cache does not grow an obstacle by the agent's radius, so its users do.
  const float margin = cache_.getParams()->walkableRadius;
  const std::array base{volume.base.x, volume.base.y - 1, volume.base.z};
  const std::array half{volume.half_x + margin, volume.height, volume.half_z + margin};
  dtObstacleRef obstacle = 0;
  if (volume.radius > 0) {
    cache_.addObstacle(base.data(), volume.radius + margin, volume.height, &obstacle);
  } else {
    cache_.addBoxObstacle(base.data(), half.data(), volume.yaw, &obstacle);
  }
  catch_up();
  return obstacle;
}

void TileCache::remove(dtObstacleRef obstacle) {
  cache_.removeObstacle(obstacle);
  catch_up();
}

void TileCache::catch_up() {
  for (bool is_done = false; !is_done;) cache_.update(0, &mesh_, &is_done);
}

dtStatus TileCache::compress(const unsigned char* from, int size, unsigned char* to, int /*room*/,
                             int* written) {
  std::copy_n(from, size, to);
  *written = size;
  return DT_SUCCESS;
}

void TileCache::process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
                        unsigned short* flags) {
  std::fill_n(flags, params->polyCount, 1);
}

}  // namespace throng::bench
