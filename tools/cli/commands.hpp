// The subcommands, apart from the parsing of their arguments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "throng/io/level.hpp"
#include "throng/types.hpp"

namespace throng::cli {

/// An output with no name is not written.
struct RunOptions {
  std::string scene;
  std::string trace;
  std::string metrics;
  std::string png;
  std::string png_layer;
  std::optional<double> png_at;  ///< Seconds. Without it, the picture shows the end.
  std::uint32_t trace_every = 1;
  std::uint32_t threads = 1;
};

struct BakeOptions {
  std::string level;
  std::string output;
  io::BakeSettings settings;
  std::uint32_t threads = 0;
};

Status run(const RunOptions& options);
Status bake(const BakeOptions& options);

}  // namespace throng::cli
