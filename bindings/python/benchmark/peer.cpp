// The C++ side of compare.py: peer NAVMESH SNAPSHOT
//
// For each number that it reads, it plays that many ticks, and prints the thread's processor time
// in nanoseconds and the state hash.
#include <cinttypes>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>

#include "throng/throng.hpp"

namespace {

std::int64_t nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  throng::Crowd crowd(throng::load_navmesh(words[1]).value());
  std::ifstream file(words[2], std::ios::binary);
  const std::string snapshot(std::istreambuf_iterator<char>(file), {});
  crowd.restore(std::as_bytes(std::span(snapshot))).value();
  std::vector<throng::Vec3> positions(crowd.agent_count());
  for (int ticks = 0; std::cin >> ticks;) {
    const std::int64_t start = nanoseconds();
    for (int tick = 0; tick < ticks; ++tick) {
      crowd.step(1.0F / 32);
      crowd.read_all({.positions = std::span(positions)}).value();
    }
    const std::int64_t spent = nanoseconds() - start;
    std::printf("%" PRId64 " %" PRIu64 "\n", spent, crowd.state_hash());
    std::fflush(stdout);
  }
}
