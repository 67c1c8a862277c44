#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(WouldBlock, ItForetellsWhatAddingWouldDoAndChangesNothing) {
  Play play(slabs({{0, 0, 20, 12}, {20, 0, 40, 12}}));
  Dice dice(4);
  const std::array<WayDef, 2> ways{
      {{{1, 0, 6}, {39, 0, 6}}, {{1, 0, 2}, {39, 0, 6}, {.radius = 0.9F}}}};
  int refusals = 0;
  for (int tries = 0; tries < 150; ++tries) {
    const Volume tower{.base = {dice.between(6, 34), 0, dice.between(0, 12)},
                       .half_x = 1,
                       .half_z = 0.5F,
                       .yaw = dice.between(0, 3)};
    const std::uint64_t hash = play.state_hash();
    const BlockInfo info = play.would_block({&tower, 1}, {ways}).value();
    ASSERT_EQ(play.state_hash(), hash);
    const ObstacleId built = play.add_obstacle(tower).value();
    for (std::size_t k = 0; k < ways.size(); ++k) {
      const Result<float> distance =
          play.walking_distance(ways[k].from, ways[k].to, ways[k].walker);
      ASSERT_EQ(info.ways[k].is_open, distance.ok()) << tries;
      ASSERT_EQ(info.ways[k].is_cut_off, !distance.ok());
      EXPECT_NEAR(info.ways[k].distance, distance ? *distance : 0, 0.06F * info.ways[k].distance);
    }
    refusals += info.blocks ? 1 : 0;
    if (info.blocks) play.remove_obstacle(built);
  }
  EXPECT_GT(refusals, 10);
  EXPECT_LT(refusals, 120);
}

TEST(WouldBlock, ItTellsWhichAgentsWouldBeShutIn) {
  Play play(slabs({{0, 0, 60, 6}}));
  const std::array agents{play.send({2, 0, 3}, {55, 0, 3}), play.send({40, 0, 3}, {55, 0, 3}),
                          play.add({5, 0, 3}).value(), play.send({31, 0, 3}, {55, 0, 3}),
                          play.send({45, 0, 1}, {50, 0, 1})};
  play.move_to(agents[4], {10, 0, 1}, {.queue = true});
  const Volume wall{.base = {30, 0, 3}, .half_x = 1, .half_z = 4};
  const BlockInfo info = play.would_block({&wall, 1}, {.agents = agents}).value();
  EXPECT_TRUE(info.blocks);
  std::vector<bool> cut_off;
  for (const WayInfo& way : info.agents) cut_off.push_back(way.is_cut_off);
  EXPECT_EQ(cut_off, (std::vector{true, false, false, false, true}));
  EXPECT_EQ(info.agents[1].distance, 15);
}

TEST(WouldBlock, AGoalWithinABuildingIsReachedFromAnySide) {
  Play play(slabs({{0, 0, 60, 12}}));
  play.add_obstacle({.base = {50, 0, 6}, .half_x = 2, .half_z = 2});
  const WayDef way{{2, 0, 6}, {50, 0, 6}};
  const auto blocks = [&](float x, float half_z) {
    const Volume wall{.base = {x, 0, 6}, .half_x = 1, .half_z = half_z};
    return play.would_block({&wall, 1}, {{&way, 1}})->blocks;
  };
  EXPECT_FALSE(blocks(47, 2));
  EXPECT_TRUE(blocks(30, 7));
  EXPECT_TRUE(blocks(2, 1));
}

TEST(WouldBlock, AWayThatIsShutAlreadyIsNotCutOff) {
  const Play play(slabs({{0, 0, 10, 10}, {20, 0, 30, 10}}));
  const WayDef way{{2, 0, 5}, {25, 0, 5}};
  const Volume barrel{.base = {6, 0, 5}, .radius = 1};
  const BlockInfo info = play.would_block({&barrel, 1}, {{&way, 1}}).value();
  EXPECT_FALSE(info.blocks || info.ways[0].is_open);
}

TEST(WouldBlock, BadArgumentsAreNamed) {
  const Play play(open_field());
  const Volume bad{.radius = -1};
  const std::array<WayDef, 2> ways{{{}, {{}, {900, 0, 0}}}};
  const AgentId nobody{7, 1};
  EXPECT_EQ(play.would_block({&bad, 1}, {}).error().code, ErrorCode::invalid_argument);
  EXPECT_TRUE(play.would_block({}, {ways}).error().message.starts_with("way 1: the goal"));
  EXPECT_EQ(play.would_block({}, {.agents = {&nobody, 1}}).error().code, ErrorCode::stale_handle);
}

}  // namespace
}  // namespace throng::test
