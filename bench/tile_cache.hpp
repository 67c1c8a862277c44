// Stock dtTileCache over a level floor, with the cells and tiles of Recast's demo. Its layers are
// not compressed, which only makes it faster.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <vector>

#include "throng/crowd.hpp"

namespace throng::bench {

class TileCache : dtTileCacheCompressor, dtTileCacheMeshProcess {
 public:
  Status build(const NavMesh& floor);
  dtNavMesh& mesh() { return mesh_; }

  /// Both rebuild the tiles that the obstacle touches.
  dtObstacleRef add(const Volume& volume);
  void remove(dtObstacleRef obstacle);

 private:
  bool add_tile(int x, int z, const std::vector<float>& triangles);
  void catch_up();

  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char* from, int size, unsigned char* to, int /*room*/,
                    int* written) override;
  dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                      int* written) override {
    return compress(from, size, to, room, written);
  }
  void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
               unsigned short* flags) override;

  dtTileCacheAlloc memory_;
  dtTileCache cache_;
  dtNavMesh mesh_;
};

}  // namespace throng::bench
