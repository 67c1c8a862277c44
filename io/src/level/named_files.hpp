// Finds and reads the files that a level names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "throng/io/level.hpp"

namespace throng::io {

class NamedFiles {
 public:
  explicit NamedFiles(const LevelOptions& options) : options_(options) {}

  /// `name` is relative to the level's folder.
  Result<std::string> read(std::string_view name);
  /// For a name that was right in another program's folder, or on another machine. It also tries
  /// the folder above, and the name without its folders.
  Result<std::string> search(std::string_view name);

  /// Those that were read, in order.
  const std::vector<std::string>& paths() const { return paths_; }
  /// For reading the last of them as a level.
  LevelOptions options_for_last() const { return {paths_.back(), options_.read_file}; }

 private:
  const LevelOptions& options_;
  std::vector<std::string> paths_;
  std::uintmax_t total_size_ = 0;
};

}  // namespace throng::io
