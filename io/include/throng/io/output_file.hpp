// A file that is replaced only once its successor is complete.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "throng/types.hpp"

namespace throng::io {

/// Bytes go to a temporary file beside the real one, which is removed unless it is committed.
/// Devices, pipes and the process's own streams, such as /dev/stdout, are written directly.
class OutputFile {
 public:
  /// Fails at once if the file could not be written later. It changes nothing.
  static Result<OutputFile> open(const std::string& path);

  ~OutputFile();
  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&& other) noexcept;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// After one failure, every later call fails too.
  Status write(std::string_view bytes);
  /// Ends the writing. Close all of a set of files before committing any, and a full disk leaves
  /// the whole set as it was.
  Status close();
  /// Closes the file, and puts it in its place.
  Status commit();

 private:
  struct Impl;
  explicit OutputFile(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace throng::io
