#include "level/tile_runner.hpp"

#include <algorithm>
#include <vector>

namespace throng::io {
namespace {

/// A host whose own thread takes no jobs hears of progress between batches.
constexpr std::uint32_t batch_size = 512;

template <class Job>
void for_each(const Tasks& tasks, std::uint32_t count, Job job) {
  if (tasks.parallel_for == nullptr) {
    for (std::uint32_t index = 0; index < count; ++index) job(index);
    return;
  }
  const Tasks::Job call = [](void* data, std::uint32_t index) {
    (*static_cast<Job*>(data))(index);
  };
  tasks.parallel_for(tasks.context, count, call, &job);
}

}  // namespace

void TileRunner::expect(std::uint32_t job_count) {
  count_ = job_count;
  done_ = 0;
}

Status TileRunner::run(std::uint32_t count, const std::function<Status(std::uint32_t)>& job) {
  for (std::uint32_t first = 0; first < count; first += batch_size) {
    std::vector<Status> results(std::min(batch_size, count - first));
    for_each(tasks_, static_cast<std::uint32_t>(results.size()), [&](std::uint32_t index) {
      if (!may_go_on()) return;
      results[index] = job(first + index);
      ++done_;
    });
    if (!may_go_on()) return Error{ErrorCode::limit, "the bake was interrupted"};
    for (const Status& result : results) {
      if (!result) return result;
    }
  }
  return {};
}

bool TileRunner::may_go_on() {
  const bool asks = monitor_.progress && !stopped_ && std::this_thread::get_id() == host_;
  if (asks && !monitor_.progress(done_, count_)) stopped_ = true;
  return !stopped_;
}

void TileRunner::warn(const std::string& message) const {
  if (monitor_.warn) monitor_.warn(message);
}

}  // namespace throng::io
