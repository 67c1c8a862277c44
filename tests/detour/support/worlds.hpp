// Real Detour meshes for tests: tiles made by hand, and tiles that a dtTileCache builds.
#pragma once

#include <DetourNavMesh.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <optional>

#include "throng/navmesh.hpp"

namespace throng::test {

inline constexpr float tile_width = 10;

/// A tile of two polygons side by side: the first has the lower x.
struct TilePlan {
  int x = 0;
  int y = 0;
  int layer = 0;   ///< Each lies 4 above the last.
  float hump = 0;  ///< The height of the first polygon's middle, which only its detail knows.
  std::optional<LinkDef> link;
  dtTileRef old_ref = 0;
};

class TiledWorld {
 public:
  TiledWorld(int columns, int rows);

  dtTileRef add(const TilePlan& plan);
  void remove(int x, int y, int layer = 0);
  dtPolyRef ref(int x, int y, unsigned polygon = 0) const;

  dtNavMesh mesh;
};

/// Three by three tiles of open floor, baked for a radius of 0.5.
class CachedWorld : dtTileCacheCompressor, dtTileCacheMeshProcess {
 public:
  CachedWorld();

  dtNavMesh mesh;
  dtTileCacheAlloc memory;
  dtTileCache cache;

 private:
  void add_layer(int x, int y);

  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room,
                    int* written) override;
  dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                      int* written) override;
  void process(dtNavMeshCreateParams* params, unsigned char* areas, unsigned short* flags) override;
};

}  // namespace throng::test
