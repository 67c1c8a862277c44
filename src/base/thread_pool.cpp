#include "throng/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace throng {

namespace {

// The phases of a step follow each other within microseconds, far sooner than a sleeping thread
// wakes. So a waiting thread spins this many times before it sleeps.
constexpr int spins_before_sleep = 400;

template <class Done>
void await(const std::atomic<std::uint32_t>& value, Done done) {
  for (int spins = 0;; ++spins) {
    const std::uint32_t seen = value.load();
    if (done(seen)) return;
    if (spins < spins_before_sleep) {
      std::this_thread::yield();
    } else {
      value.wait(seen);
    }
  }
}

}  // namespace

struct ThreadPool::Impl {
  Impl() = default;
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() {
    closing.store(true);
    batch.fetch_add(1);
    batch.notify_all();
    for (std::thread& worker : workers) worker.join();
  }

  std::vector<std::thread> workers;
  std::atomic<bool> busy{false};
  std::atomic<bool> closing{false};
  std::atomic<std::uint32_t> batch{0};
  // Taking one from `unclaimed` claims a job. The batch cannot end until that job has, so the
  // three fields below stay valid for whoever holds a claim.
  std::atomic<std::uint32_t> unclaimed{0};
  std::atomic<std::uint32_t> unfinished{0};
  Tasks::Job job = nullptr;
  void* data = nullptr;
  std::uint32_t count = 0;

  void drain() {
    for (std::uint32_t left = unclaimed.load(); left != 0;) {
      if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
      job(data, count - left);
      if (unfinished.fetch_sub(1) == 1) unfinished.notify_one();
      left = unclaimed.load();
    }
  }

  void work() {
    for (std::uint32_t served = 0; !closing.load();) {
      await(batch, [&](std::uint32_t now) { return now != served || closing.load(); });
      served = batch.load();
      drain();
    }
  }

  void run(std::uint32_t job_count, Tasks::Job next_job, void* next_data) {
    if (workers.empty() || busy.exchange(true)) {
      for (std::uint32_t index = 0; index < job_count; ++index) next_job(next_data, index);
      return;
    }
    job = next_job;
    data = next_data;
    count = job_count;
    unfinished.store(job_count);
    unclaimed.store(job_count);
    batch.fetch_add(1);
    batch.notify_all();
    drain();
    await(unfinished, [](std::uint32_t left) { return left == 0; });
    busy.store(false);
  }
};

ThreadPool::ThreadPool(std::uint32_t threads) : impl_(std::make_unique<Impl>()) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  for (std::uint32_t index = 1; index < std::min(threads, max_threads); ++index) {
    impl_->workers.emplace_back([impl = impl_.get()] { impl->work(); });
  }
}

ThreadPool::~ThreadPool() = default;

std::uint32_t ThreadPool::thread_count() const {
  return static_cast<std::uint32_t>(impl_->workers.size()) + 1;
}

Tasks ThreadPool::tasks() {
  return {[](void* context, std::uint32_t count, Tasks::Job job, void* data) {
            static_cast<Impl*>(context)->run(count, job, data);
          },
          impl_.get()};
}

}  // namespace throng
