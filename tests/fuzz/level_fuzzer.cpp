// Reads any bytes as a level. Small ones are baked too, by the ways that need no Recast.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "throng/io/level.hpp"
#include "throng/navmesh_file.hpp"

namespace {

using throng::Result;

/// Stands in for the disk.
Result<std::string> read_file(const std::string& path) {
  if (path == "yard.obj") return {"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"};
  if (path == "yard.map") return {"type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"};
  if (path == "yard.bin") return std::string(48, '\x40');
  return throng::Error{throng::ErrorCode::file, "not there"};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace throng;
  constexpr std::size_t most_to_bake = 400;
  const std::string_view content(reinterpret_cast<const char*>(data), size);
  const Result<io::Level> level = io::read_level(content, {.read_file = read_file});
  if (!level || std::max(level->triangles.size(), level->grid.cells.size()) > most_to_bake)
    return 0;
  const auto file = io::bake(*level, {.cell_size = 1.0F,
                                      .tile_size = size % 2 == 0 ? 0U : 5U,
                                      .bounds = Bounds{{-20, -20, -20}, {20, 20, 20}},
                                      .as_navmesh = true});
  if (!file) return 0;
  // Whatever a bake writes must load.
  if (const Result<NavMesh> mesh = read_navmesh(*file); !mesh) {
    std::fprintf(stderr, "%s\n", mesh.error().message.c_str());
    std::abort();
  }
  return 0;
}
