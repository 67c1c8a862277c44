#include "outputs.hpp"

#include <filesystem>
#include <set>

namespace throng::cli {

namespace fs = std::filesystem;

Result<Outputs> Outputs::open(const std::string& input, const std::vector<std::string>& paths) {
  // A path that cannot be resolved cannot be opened either, and is reported then.
  std::error_code ignored;
  const auto resolve = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  std::set<fs::path> taken{resolve(input)};
  Outputs outputs;
  for (const std::string& path : paths) {
    if (path.empty()) continue;
    Result<io::OutputFile> file = io::OutputFile::open(path);
    if (!file) return file.error();
    if (!fs::is_other(path, ignored) && !taken.insert(resolve(path)).second) {
      return Error{ErrorCode::file, path + ": the command already reads or writes this file"};
    }
    outputs.files_.emplace(path, std::move(*file));
  }
  return outputs;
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
