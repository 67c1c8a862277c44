// throng bake
#include <fmt/core.h>

#include <memory>

#include "bake_flags.hpp"
#include "commands.hpp"
#include "interrupt.hpp"
#include "outputs.hpp"
#include "terminal.hpp"
#include "throng/io/level.hpp"
#include "throng/navmesh_file.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {
namespace {

struct BakeOptions {
  std::string level;
  std::string output;
  BakeFlags flags;
  std::uint32_t threads = 0;
};

Status bake(const BakeOptions& options) {
  Result<Outputs> outputs = Outputs::open(options.level, {options.output});
  if (!outputs) return outputs.error();
  const Result<io::Level> level = io::load_level(options.level);
  if (!level) return level.error();
  if (Status status = outputs->spare(level->files); !status) return status;

  defer_interrupts();
  ThreadPool pool(options.threads);
  const Result<std::vector<std::byte>> bytes =
      io::bake(*level, options.flags.settings(), pool.tasks(), BakeFlags::monitor(options.level));
  // Reading the result back proves it, and gives the summary.
  const Result<NavMesh> mesh = bytes ? read_navmesh(*bytes) : bytes.error();
  if (!mesh) return Error{mesh.error().code, options.level + ": " + mesh.error().message};
  if (interrupted()) return Error{ErrorCode::file, "interrupted; no file was replaced"};

  Status status = (*outputs)[options.output].write(
      {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
  if (status) status = outputs->commit();
  if (!status) return status;
  const NavMeshInfo info = mesh->info();
  fmt::print("{}: polygons {}, tiles {}, separate parts {}\n", printable(options.output),
             info.polygon_count, info.tile_count, info.part_count);
  return {};
}

}  // namespace

Action declare_bake(Arguments& arguments) {
  const auto options = std::make_shared<BakeOptions>();
  arguments.file("level", options->level, "The level: OBJ, glTF, GLB, .gset, or a Moving AI grid");
  arguments.require("level");
  arguments.file("-o,--output", options->output, "The MSET file to write");
  arguments.require("--output");
  arguments.threads(options->threads);
  options->flags.declare(arguments);
  return [options] { return bake(*options); };
}

}  // namespace throng::cli
