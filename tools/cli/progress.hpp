// A progress bar, shown only when standard error is a terminal.
#pragma once

#include <chrono>
#include <cstdint>

namespace throng::cli {

class Progress {
 public:
  explicit Progress(std::uint32_t total, const char* unit = "tick");
  /// Wipes the bar.
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(std::uint32_t done);

 private:
  std::uint32_t total_;
  const char* unit_;
  bool on_terminal_;
  std::size_t shown_width_ = 0;
  std::chrono::steady_clock::time_point next_due_;
};

}  // namespace throng::cli
