#include "outputs.hpp"

#include <filesystem>
#include <set>

namespace throng::cli {

namespace fs = std::filesystem;

namespace {

/// A path that cannot be resolved cannot be opened either, and is reported then.
fs::path resolve(const std::string& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

Error already_used(const std::string& path) {
  return {ErrorCode::file, path + ": the command already reads or writes this file"};
}

}  // namespace

Result<Outputs> Outputs::open(const std::string& input, const std::vector<std::string>& paths) {
  std::error_code ignored;
  std::set<fs::path> taken{resolve(input)};
  Outputs outputs;
  for (const std::string& path : paths) {
    if (path.empty()) continue;
    Result<io::OutputFile> file = io::OutputFile::open(path);
    if (!file) return file.error();
    if (!fs::is_other(path, ignored) && !taken.insert(resolve(path)).second) {
      return already_used(path);
    }
    outputs.files_.emplace(path, std::move(*file));
  }
  return outputs;
}

Status Outputs::spare(const std::vector<std::string>& inputs, const std::string& except) const {
  std::set<fs::path> taken;
  for (const std::string& input : inputs) {
    if (!input.empty()) taken.insert(resolve(input));
  }
  for (const auto& [path, file] : files_) {
    if (path != except && taken.contains(resolve(path))) return already_used(path);
  }
  return {};
}

Status Outputs::commit() {
  for (const auto stage : {&io::OutputFile::close, &io::OutputFile::commit}) {
    for (auto& [path, file] : files_) {
      if (Status status = (file.*stage)(); !status) return status;
    }
  }
  return {};
}

}  // namespace throng::cli
