// throng bake
#include <fmt/core.h>

#include "commands.hpp"
#include "outputs.hpp"
#include "throng/navmesh.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {

Status bake(const BakeOptions& options) {
  Result<Outputs> outputs = Outputs::open(options.level, {options.output});
  if (!outputs) return outputs.error();
  const Result<io::Level> level = io::load_level(options.level);
  if (!level) return level.error();

  ThreadPool pool(options.threads);
  const Result<std::vector<std::byte>> bytes = io::bake(*level, options.settings, pool.tasks());
  // Reading the result back proves it, and gives the summary.
  const Result<NavMesh> mesh = bytes ? read_navmesh(*bytes) : bytes.error();
  if (!mesh) return Error{mesh.error().code, options.level + ": " + mesh.error().message};

  Status status = (*outputs)[options.output].write(
      {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
  if (status) status = outputs->commit();
  if (!status) return status;
  const NavMeshInfo info = mesh->info();
  fmt::print("{}: polygons {}, tiles {}, separate parts {}\n", options.output, info.polygon_count,
             info.tile_count, info.part_count);
  return {};
}

}  // namespace throng::cli
