// Loads an MSET file into Recast's own Detour, with no help from Throng.
#pragma once

#include <DetourAlloc.h>
#include <DetourNavMesh.h>

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>

namespace throng::stock {

/// Null if the file is cut short or Detour refuses it. The tiles' contents are trusted.
inline std::unique_ptr<dtNavMesh> load_in_detour(std::span<const std::byte> file) {
  const auto take = [&file](void* target, std::size_t size) {
    if (size > file.size()) return false;
    std::memcpy(target, file.data(), size);
    file = file.subspan(size);
    return true;
  };
  struct {
    int magic, version, tile_count;
    dtNavMeshParams params;
  } header{};
  auto mesh = std::make_unique<dtNavMesh>();
  if (!take(&header, sizeof header) || dtStatusFailed(mesh->init(&header.params))) return nullptr;
  for (int i = 0; i < header.tile_count; ++i) {
    struct {
      dtTileRef ref;
      unsigned size;
    } record{};
    if (!take(&record, sizeof record)) return nullptr;
    auto* tile = static_cast<unsigned char*>(dtAlloc(record.size, DT_ALLOC_PERM));
    if (!take(tile, record.size) ||
        dtStatusFailed(mesh->addTile(tile, static_cast<int>(record.size), DT_TILE_FREE_DATA,
                                     record.ref, nullptr))) {
      dtFree(tile);
      return nullptr;
    }
  }
  return mesh;
}

}  // namespace throng::stock
