#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace throng::cli {
namespace {

std::atomic<int> noted_signal = 0;

void note(int signal) {
  noted_signal = signal;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void defer_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) {
    // A background job that was told to ignore a signal goes on ignoring it.
    if (std::signal(signal, note) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool interrupted() { return noted_signal != 0; }

void end_if_interrupted() {
  if (interrupted()) std::raise(noted_signal);
}

}  // namespace throng::cli
