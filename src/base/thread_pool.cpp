#include "throng/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>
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

/// Jobs that follow each other work on neighbouring data. So each thread starts on a stretch of its
/// own, which is the same in every batch, and only then helps with the others'.
struct alignas(64) Stretch {
  std::atomic<std::uint32_t> next{0};
  std::uint32_t end = 0;
};

}  // namespace

struct ThreadPool::Impl {
  explicit Impl(std::uint32_t threads) : stretches(threads) {}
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
  // fields below stay valid for whoever holds a claim.
  std::atomic<std::uint32_t> unclaimed{0};
  std::atomic<std::uint32_t> unfinished{0};
  Tasks::Job job = nullptr;
  void* data = nullptr;
  std::vector<Stretch> stretches;

  /// For one who holds a claim.
  std::uint32_t take_job(std::size_t own) {
    for (std::size_t at = own;; at = (at + 1) % stretches.size()) {
      Stretch& stretch = stretches[at];
      if (stretch.next.load() >= stretch.end) continue;
      if (const std::uint32_t index = stretch.next.fetch_add(1); index < stretch.end) return index;
    }
  }

  void drain(std::size_t own) {
    for (std::uint32_t left = unclaimed.load(); left != 0;) {
      if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
      job(data, take_job(own));
      if (unfinished.fetch_sub(1) == 1) unfinished.notify_one();
      left = unclaimed.load();
    }
  }

  void work(std::size_t own) {
    for (std::uint32_t served = 0; !closing.load();) {
      await(batch, [&](std::uint32_t now) { return now != served || closing.load(); });
      served = batch.load();
      drain(own);
    }
  }

  void run(std::uint32_t job_count, Tasks::Job next_job, void* next_data) {
    if (workers.empty() || busy.exchange(true)) {
      for (std::uint32_t index = 0; index < job_count; ++index) next_job(next_data, index);
      return;
    }
    job = next_job;
    data = next_data;
    std::uint32_t begin = 0;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
      stretches[at].end =
          static_cast<std::uint32_t>(std::uint64_t{job_count} * (at + 1) / stretches.size());
      stretches[at].next.store(std::exchange(begin, stretches[at].end));
    }
    unfinished.store(job_count);
    unclaimed.store(job_count);
    batch.fetch_add(1);
    batch.notify_all();
    drain(0);
    await(unfinished, [](std::uint32_t left) { return left == 0; });
    busy.store(false);
  }
};

ThreadPool::ThreadPool(std::uint32_t threads) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  threads = std::clamp(threads, 1U, max_threads);
  impl_ = std::make_unique<Impl>(threads);
  for (std::uint32_t index = 1; index < threads; ++index) {
    impl_->workers.emplace_back([impl = impl_.get(), index] { impl->work(index); });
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
