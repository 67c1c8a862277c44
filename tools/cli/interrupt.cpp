#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace throng::cli {
namespace {

std::atomic<int> noted_signal = 0;

void note(int signal) {
  noted_signal = signal;
  // A second Ctrl-C insists. A second hang-up is only the shell passing on the first.
  if (signal == SIGINT || signal == SIGTERM) std::signal(signal, SIG_DFL);
}

}  // namespace

void defer_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXCPU, SIGXFSZ}) {
    // A background job that was told to ignore a signal goes on ignoring it.
    if (std::signal(signal, note) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool interrupted() { return noted_signal != 0; }

bool has_lost_reader() { return noted_signal == SIGPIPE; }

void end_if_interrupted() {
  if (!interrupted()) return;
  std::signal(noted_signal, SIG_DFL);
  std::raise(noted_signal);
}

}  // namespace throng::cli
