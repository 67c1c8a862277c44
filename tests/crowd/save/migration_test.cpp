// Every setting and every option of every order comes through from each stored format.
#include <gtest/gtest.h>

#include "crowd/save/every_order.hpp"
#include "crowd/save/pinned.hpp"

namespace throng::test {
namespace {

class Migration : public testing::TestWithParam<std::uint32_t> {};

TEST_P(Migration, ACrowdIsWhatTheSameCallsMakeToday) {
  const EveryOrder today;
  Crowd restored(today.mesh());
  const Result<RestoreInfo> info = restored.restore(pinned("orders", GetParam()));
  ASSERT_TRUE(info) << info.error().message;
  EXPECT_FALSE(info->exact);
  EXPECT_EQ(restored.save({.exact = false}), today.save({.exact = false}));
}

TEST_P(Migration, AnExportedAgentIsWhatTheSameCallsMakeToday) {
  const auto imported = [](const std::vector<std::byte>& bytes) {
    EveryOrder zone;
    const ImportInfo info = *zone.import_agent(bytes, {.quarry = zone.leader});
    EXPECT_EQ(info.orders.size(), 10U);
    EXPECT_EQ(info.sources.size(), 1U);
    return zone.save({.exact = false});
  };
  const EveryOrder today;
  EXPECT_EQ(imported(pinned("orders-agent", GetParam())),
            imported(*today.export_agent(today.busy)));
}

INSTANTIATE_TEST_SUITE_P(Formats, Migration, testing::Range(1U, snapshot_version + 1));

}  // namespace
}  // namespace throng::test
