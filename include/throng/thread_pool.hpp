// A small thread pool, for hosts that have no job system of their own.
#pragma once

#include <cstdint>
#include <memory>

#include "throng/types.hpp"

namespace throng {

class ThreadPool {
 public:
  static constexpr std::uint32_t max_threads = 256;

  /// `threads` counts the calling thread, which works too. 0 means one for each core, and more
  /// than `max_threads` means that many.
  explicit ThreadPool(std::uint32_t threads = 0);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  std::uint32_t thread_count() const;

  /// The callback to give to crowds and maps. The pool must outlive them. If the pool is busy, the
  /// calling thread runs its own jobs.
  Tasks tasks();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace throng
