// Any bytes as a baked navmesh. What is read must answer queries, and survive being converted.
#include <cstdint>
#include <cstdlib>

#include "throng/navmesh_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto bytes = std::as_bytes(std::span(data, size));
  const throng::Result<throng::NavMesh> mesh = throng::read_navmesh(bytes);
  if (!mesh) return 0;
  const throng::NavMeshInfo info = mesh->info();
  if (info.polygon_count == 0) std::abort();
  mesh->find_path(info.bounds.low, info.bounds.high);

  const auto converted = throng::convert_navmesh(bytes);
  if (!converted) return 0;
  const throng::NavMeshInfo again = throng::read_navmesh(*converted).value().info();
  if (again.polygon_count != info.polygon_count || again.link_count != info.link_count)
    std::abort();
  return 0;
}
