// Running lambdas on the host's threads.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/assert.hpp"
#include "throng/types.hpp"

namespace throng {

/// Calls `job(i)` for each i below `count`. A job writes only what belongs to its own i.
template <class Job>
void run_jobs(const Tasks& tasks, std::uint32_t count, Job job) {
  if (count < 2 || tasks.parallel_for == nullptr) {
    for (std::uint32_t index = 0; index < count; ++index) job(index);
    return;
  }
  tasks.parallel_for(
      tasks.context, count,
      [](void* data, std::uint32_t index) { (*static_cast<Job*>(data))(index); }, &job);
}

/// Calls `job(begin, end)` for consecutive ranges of `size` items that cover `count`.
template <class Job>
void run_ranges(const Tasks& tasks, std::uint32_t count, std::uint32_t size, Job job) {
  THRONG_ASSERT(size > 0);
  run_jobs(tasks, (count + size - 1) / size,
           [&](std::uint32_t index) { job(index * size, std::min(count, (index + 1) * size)); });
}

}  // namespace throng
