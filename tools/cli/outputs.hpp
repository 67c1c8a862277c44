// The files that one command writes. None is replaced until all are complete.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "throng/io/output_file.hpp"

namespace throng::cli {

class Outputs {
 public:
  /// Empty names are passed over. Fails if a file cannot be written, is named twice or is `input`.
  static Result<Outputs> open(const std::string& input, const std::vector<std::string>& paths);

  /// Fails if any output but `except` is one of these further inputs.
  Status spare(const std::vector<std::string>& inputs, const std::string& except = {}) const;

  io::OutputFile& operator[](const std::string& path) { return files_.at(path); }
  Status commit();

 private:
  std::map<std::string, io::OutputFile> files_;
};

}  // namespace throng::cli
