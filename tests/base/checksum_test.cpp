// The damage that a snapshot's checksum must find.
#include "base/checksum.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>
#include <vector>

namespace throng {
namespace {

constexpr std::size_t block = sizeof(Checksum::Lanes);

std::uint64_t sum_of(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  return Checksum().finish(bytes, seed);
}

// Much of a snapshot is zeros, in which a weak sum goes wrong first.
TEST(Checksum, NoTwoFlippedBitsOfOneLaneMakeUpForEachOther) {
  std::vector<std::byte> bytes(2 * block + 8);
  const std::uint64_t whole = sum_of(bytes);
  const auto flip = [&](std::size_t bit) {
    bytes[bit / 64 * block + bit % 64 / 8] ^= std::byte{1} << bit % 8;
  };
  for (std::size_t first = 0; first < std::size_t{3} * 64; ++first) {
    flip(first);
    ASSERT_NE(sum_of(bytes), whole) << first;
    for (std::size_t second = 0; second < first; ++second) {
      flip(second);
      ASSERT_NE(sum_of(bytes), whole) << first << " and " << second;
      flip(second);
    }
    flip(first);
  }
}

TEST(Checksum, TheLengthTheSeedAndThePlaceOfAByteAllCount) {
  constexpr std::size_t longest = 2 * block + 3;
  std::set<std::uint64_t> sums;
  for (std::size_t size = 0; size < longest; ++size) {
    std::vector<std::byte> bytes(longest);
    sums.insert(sum_of(std::span(bytes).first(size)));
    sums.insert(sum_of(bytes, size));
    bytes[size] = std::byte{1};
    sums.insert(sum_of(bytes));
  }
  EXPECT_EQ(sums.size(), 3 * longest);
}

TEST(Checksum, IsTheSameInPiecesAndOnEveryInstructionSet) {
  std::vector<std::byte> bytes(5 * block + 11);
  for (std::size_t k = 0; k < bytes.size(); ++k) bytes[k] = static_cast<std::byte>(k * k / 7);
  const std::uint64_t whole = sum_of(bytes);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Checksum sum;
    for (std::size_t size = 0; size < bytes.size(); size += 777) {
      sum.catch_up(std::span(bytes).first(size));
    }
    EXPECT_EQ(sum.finish(bytes, 0), whole) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace throng
