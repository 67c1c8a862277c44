// Items grouped by a key, and the table beneath.
#include "base/chains.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "support/dice.hpp"

namespace throng::test {
namespace {

TEST(Chains, HoldWhatAMapHoldsAfterAnyChanges) {
  constexpr std::uint32_t keys = 90;
  Chains<NumberKey> chains(Allocator{});
  std::map<std::uint32_t, std::uint32_t> key_of;
  Dice dice(1);
  for (int change = 0; change < 3000; ++change) {
    const std::uint32_t item = dice.below(100);
    if (dice.one_in(3)) {
      chains.remove(item);
      key_of.erase(item);
    } else {
      chains.put(item, {key_of[item] = dice.below(keys)});
    }
    std::map<std::uint32_t, std::uint32_t> found;
    for (std::uint32_t key = 0; key < keys; ++key) {
      chains.each({key}, [&](std::uint32_t one) { EXPECT_TRUE(found.emplace(one, key).second); });
    }
    ASSERT_EQ(found, key_of);
  }
}

struct CountedKey {
  friend bool operator==(const CountedKey& a, const CountedKey& b) {
    ++comparisons;
    return a.number == b.number;
  }
  std::uint64_t hash() const { return scramble(number); }

  static inline std::size_t comparisons = 0;
  std::uint64_t number = 0;
};

TEST(Chains, AnItemCostsAFewComparisonsHoweverManyThereAre) {
  for (const std::uint32_t count : {500U, 50'000U}) {
    Chains<CountedKey> chains(Allocator{});
    CountedKey::comparisons = 0;
    for (std::uint32_t item = 0; item < count; ++item) chains.put(item, {item});
    for (std::uint32_t item = 0; item < count; ++item) chains.remove(item);
    EXPECT_LT(CountedKey::comparisons, 16 * count);
  }
}

}  // namespace
}  // namespace throng::test
