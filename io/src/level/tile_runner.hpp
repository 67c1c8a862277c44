// Runs a job for each tile on the host's threads, and keeps the host told.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include "throng/io/level.hpp"

namespace throng::io {

class TileRunner {
 public:
  TileRunner(const Tasks& tasks, const BakeMonitor& monitor) : tasks_(tasks), monitor_(monitor) {}

  /// Progress counts from zero again, toward this many jobs.
  void expect(std::uint32_t job_count);
  /// Fails with the error of the first tile that has one, or because the host said to stop.
  Status run(std::uint32_t count, const std::function<Status(std::uint32_t tile)>& job);
  /// For a long job to ask between its stages, on any thread.
  bool may_go_on();
  void warn(const std::string& message) const;

 private:
  const Tasks& tasks_;
  const BakeMonitor& monitor_;
  std::thread::id host_ = std::this_thread::get_id();
  std::uint32_t count_ = 0;
  std::atomic<std::uint32_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace throng::io
