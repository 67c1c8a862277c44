// Any bytes as a tile cache, which takes them through FastLZ and DetourTileCache.
#include <cstdint>
#include <cstdlib>

#include "throng/io/floor.hpp"
#include "throng/navmesh_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto kind = throng::NavMeshFile::kind_of(std::as_bytes(std::span(data, size)));
  if (kind != throng::NavMeshFileKind::tile_cache) return 0;
  const auto floor = throng::io::read_floor({reinterpret_cast<const char*>(data), size});
  if (floor && floor->mesh.info().polygon_count == 0) std::abort();
  return 0;
}
