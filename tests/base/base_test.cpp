#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "base/heap.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "throng/thread_pool.hpp"

namespace throng {
namespace {

TEST(Math, AnglesAgreeWithTheCLibrary) {
  for (int step = -1000; step <= 1000; ++step) {
    const float angle = static_cast<float>(step) * 0.01F;
    const Vec2 turn = turn_by(angle);
    ASSERT_NEAR(turn.x, std::cos(angle), 2e-6);
    ASSERT_NEAR(turn.z, std::sin(angle), 2e-6);
    ASSERT_NEAR(angle_of(turn * 3), std::atan2(turn.z, turn.x), 1e-5);
  }
}

TEST(Heap, GivesLowestCostThenLowestId) {
  Heap heap(Allocator{});
  std::vector<std::pair<float, std::uint32_t>> expected;
  Random random(1);
  for (std::uint32_t id = 500; id-- > 0;) {
    expected.emplace_back(std::floor(random.next() * 40), id);
    heap.push(expected.back().first, id);
  }
  std::sort(expected.begin(), expected.end());
  for (const auto& entry : expected) {
    ASSERT_EQ(heap.top(), entry.second);
    heap.pop();
  }
  EXPECT_TRUE(heap.empty());
}

TEST(ThreadPool, RunsEveryJobOnceForCallersOnSeveralThreads) {
  ThreadPool pool(3);
  const auto use = [&] {
    std::vector<int> runs(37);
    for (int round = 0; round < 300; ++round) {
      run_jobs(pool.tasks(), 37, [&](std::uint32_t index) { ++runs[index]; });
    }
    EXPECT_EQ(runs, std::vector<int>(37, 300));
  };
  std::thread other(use);
  use();
  other.join();
}

}  // namespace
}  // namespace throng
