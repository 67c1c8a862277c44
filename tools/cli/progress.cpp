#include "progress.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace throng::cli {
namespace {

constexpr std::uint64_t bar_width = 30;
constexpr std::chrono::milliseconds time_between_frames(100);

}  // namespace

Progress::Progress(std::uint32_t total, const char* unit)
    : total_(total), unit_(unit), on_terminal_(isatty(fileno(stderr)) != 0) {}

Progress::~Progress() {
  if (shown_width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_width_), "");
}

void Progress::show(std::uint32_t done) {
  if (!on_terminal_ || total_ == 0) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_due_) return;
  next_due_ = now + time_between_frames;
  const std::string bar(bar_width * done / total_, '=');
  const std::string line = fmt::format("[{:{}}] {} {} of {}", bar, bar_width, unit_, done, total_);
  shown_width_ = line.size();
  std::fprintf(stderr, "\r%s", line.c_str());
}

}  // namespace throng::cli
