// The host's side of a tick, which is the same for every engine.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "throng/types.hpp"

namespace throng::bench {

/// Calls `step(i)` for each crowd on the given threads. Returns the milliseconds that all took.
template <class Step>
Result<double> time_tick(const Tasks& tasks, std::size_t crowd_count, Step step) {
  using Clock = std::chrono::steady_clock;
  std::vector<Status> statuses(crowd_count);
  auto job = [&](std::uint32_t index) { statuses[index] = step(index); };
  const Tasks::Job call = [](void* data, std::uint32_t index) {
    (*static_cast<decltype(job)*>(data))(index);
  };

  const Clock::time_point start = Clock::now();
  if (crowd_count == 1 || tasks.parallel_for == nullptr) {
    // A single crowd has the threads for its own use.
    for (std::uint32_t i = 0; i < crowd_count; ++i) job(i);
  } else {
    tasks.parallel_for(tasks.context, static_cast<std::uint32_t>(crowd_count), call, &job);
  }
  const std::chrono::duration<double, std::milli> spent = Clock::now() - start;

  for (const Status& status : statuses) {
    if (!status) return status.error();
  }
  return spent.count();
}

}  // namespace throng::bench
