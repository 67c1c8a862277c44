#include <cstdio>
#include <memory>

#include "detour_crowd/transcript/random_calls.hpp"

namespace throng::test {
namespace {

TEST(DropIn, RandomCallsGiveTheAnswersStatesAndEndsOfStockDetourCrowd) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    const std::string command = "'" THRONG_STOCK_TRANSCRIPT "' " + std::to_string(seed);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stock(popen(command.c_str(), "r"),
                                                                pclose);
    int line = 0;
    for (const auto& [name, value] : RandomCalls(seed).seen) {
      std::array<char, 64> text{};
      ASSERT_NE(std::fgets(text.data(), text.size(), stock.get()), nullptr);
      const std::string theirs = text.data();
      ASSERT_TRUE(theirs.starts_with(name + ' ')) << theirs;
      ASSERT_NEAR(value, std::stof(theirs.substr(name.size())), 0.2F)
          << name << " in line " << line << " of seed " << seed;
      ++line;
    }
  }
}

}  // namespace
}  // namespace throng::test
