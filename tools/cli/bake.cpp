// throng bake
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands.hpp"
#include "outputs.hpp"
#include "throng/io/level.hpp"
#include "throng/navmesh_file.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {
namespace {

struct BakeOptions {
  std::string level;
  std::string output;
  io::BakeSettings settings;
  std::uint32_t threads = 0;
};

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

}  // namespace

Action declare_bake(Arguments& arguments) {
  const auto options = std::make_shared<BakeOptions>();
  arguments.file("level", options->level, "The level, in OBJ");
  arguments.require("level");
  arguments.file("-o,--output", options->output, "The MSET file to write");
  arguments.require("--output");
  for (const io::BakeField& field : io::bake_fields()) {
    std::string name = std::string("--") + field.name;
    std::replace(name.begin(), name.end(), '_', '-');
    const auto add = [&](auto member) {
      arguments.number(name, &(options->settings.*member), field.meaning, field.low, field.high);
    };
    std::visit(add, field.member);
  }
  arguments.threads(options->threads);
  return [options] { return bake(*options); };
}

}  // namespace throng::cli
