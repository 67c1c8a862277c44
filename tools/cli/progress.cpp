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

Progress::Progress(std::uint32_t tick_count)
    : tick_count_(tick_count), on_terminal_(isatty(fileno(stderr)) != 0) {}

Progress::~Progress() {
  if (shown_width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_width_), "");
}

void Progress::show(std::uint32_t tick) {
  if (!on_terminal_ || tick_count_ == 0) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_due_) return;
  next_due_ = now + time_between_frames;
  const std::string bar(bar_width * tick / tick_count_, '=');
  const std::string line = fmt::format("[{:{}}] tick {} of {}", bar, bar_width, tick, tick_count_);
  shown_width_ = line.size();
  std::fprintf(stderr, "\r%s", line.c_str());
}

}  // namespace throng::cli
