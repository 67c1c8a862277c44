#include "base/assert.hpp"

#include <gtest/gtest.h>

#include "base/heap.hpp"
#include "base/memory.hpp"

namespace throng {
namespace {

#ifdef NDEBUG

TEST(Assert, ItsConditionIsNotEvaluated) {
  int calls = 0;
  THRONG_ASSERT(++calls < 0);
  EXPECT_EQ(calls, 0);
}

#else

TEST(Assert, ItsConditionIsEvaluatedOnce) {
  int calls = 0;
  THRONG_ASSERT(++calls == 1);
  EXPECT_EQ(calls, 1);
}

TEST(AssertDeathTest, AFailureNamesTheFileTheLineAndTheConditionAndAborts) {
  const int answer = 41;
  const std::string line = std::to_string(__LINE__ + 1);
  const auto check = [&] { THRONG_ASSERT(answer == 42); };
  EXPECT_DEATH(check(), "assert_test.cpp:" + line + ": .*answer == 42");
}

TEST(AssertDeathTest, ContainersCheckTheirPreconditions) {
  SmallList<int, 1> list;
  EXPECT_DEATH(list.back(), "empty");
  list.push_back(1);
  EXPECT_DEATH(list.push_back(2), "full");
  EXPECT_DEATH(list[1], "index < size_");
  Heap heap(Allocator{});
  EXPECT_DEATH(heap.pop(), "empty");
  EXPECT_DEATH(heap.push(-1, 0), "cost >= 0");
}

#endif

}  // namespace
}  // namespace throng
