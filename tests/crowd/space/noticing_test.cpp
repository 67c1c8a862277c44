// Watching for others.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

using enum EventType;

/// A guard at the origin faces along z. A wall stands at z = 6, from x = 2 on.
class Noticing : public testing::Test {
 protected:
  Noticing() { play.add_obstacle({.base = {12, 0, 6}, .half_x = 10, .half_z = 0.2F}).value(); }

  bool notices_at(Vec3 position, float seconds = 0.3F) {
    EXPECT_TRUE(play.teleport(thief, position));
    play.run(seconds);
    return noticed(play) == std::vector{thief};
  }

  std::vector<AgentId> noticed(const Crowd& crowd) const {
    std::vector<AgentId> found;
    EXPECT_TRUE(crowd.find_noticed(guard, found));
    return found;
  }

  Play play{slabs({{-30, -30, 30, 30}, {-30, -30, 30, 30, 4}})};
  AgentId guard = *play.add({});
  AgentId thief = *play.add({0, 0, 25}, {.collision_layers = 2});
};

TEST_F(Noticing, ItGoesByMaskRangeConeAndSight) {
  play.add({-2, 0, 4}).value();
  ASSERT_TRUE(play.watch(guard, {.range = 10, .mask = 2, .view_angle = 120 * degree}));
  EXPECT_FALSE(notices_at({0, 0, 10.1F}));
  EXPECT_FALSE(notices_at({-5, 0, 2.8F}));
  EXPECT_FALSE(notices_at({4, 0, 8}));
  EXPECT_FALSE(notices_at({0, 4, 3}));
  EXPECT_EQ(play.told(guard), Told{});
  EXPECT_TRUE(notices_at({-5, 0, 3}));
  ASSERT_EQ(play.told(guard), Told{EventType::noticed});
  EXPECT_EQ(play.history[0].other, thief);
}

TEST_F(Noticing, WithoutSightItNoticesThroughWalls) {
  ASSERT_TRUE(play.watch(guard, {.needs_sight = false}));
  EXPECT_TRUE(notices_at({4, 0, 8}));
}

TEST_F(Noticing, ItLosesOneWhoIsTooFarOrHasBeenHiddenForLong) {
  ASSERT_TRUE(play.watch(guard, {.range = 10, .lose_range = 14, .memory = 2}));
  EXPECT_TRUE(notices_at({0, 0, 9.9F}));
  EXPECT_TRUE(notices_at({0, 0, 13.9F}, 5));
  EXPECT_FALSE(notices_at({0, 0, 14.1F}));
  EXPECT_TRUE(notices_at({0, 0, 5}));
  EXPECT_TRUE(notices_at({4, 0, 8}, 1.7F));
  EXPECT_FALSE(notices_at({4, 0, 8}, 0.6F));
  EXPECT_EQ(play.told(guard),
            (Told{EventType::noticed, lost_track, EventType::noticed, lost_track}));
}

TEST_F(Noticing, EachWhoWasNoticedIsLostExactlyOnce) {
  ASSERT_TRUE(play.watch(guard));
  EXPECT_TRUE(notices_at({0, 0, 5}));
  const AgentId first = thief;
  ASSERT_TRUE(play.remove(first));
  thief = *play.add({0, 0, 5});
  EXPECT_TRUE(notices_at({0, 0, 5}));
  ASSERT_TRUE(play.stop_watching(guard));
  EXPECT_FALSE(notices_at({0, 0, 5}));
  ASSERT_EQ(play.told(guard),
            (Told{EventType::noticed, lost_track, EventType::noticed, lost_track}));
  EXPECT_EQ(play.history[1].other, first);
  EXPECT_EQ(play.history[3].other, thief);
}

TEST_F(Noticing, ASnapshotKeepsWhomItHasNoticedAndAnImportedAgentLooksAfresh) {
  ASSERT_TRUE(play.watch(guard, {.mask = 2}));
  EXPECT_TRUE(notices_at({0, 0, 5}));
  Play copy(play.mesh());
  ASSERT_TRUE(copy.restore(play.save({.exact = false})));
  EXPECT_EQ(noticed(copy), std::vector{thief});
  const AgentId twin = copy.import_agent(*play.export_agent(guard), {Vec3{-3, 0, 0}})->agent;
  copy.run(1);
  EXPECT_EQ(copy.told(guard), Told{});
  EXPECT_EQ(copy.told(twin), Told{EventType::noticed});
}

TEST_F(Noticing, LooksAreSpreadOverTheSteps) {
  for (const AgentId id : add_all(play, block({0, 0, 20}, 10, 6, 1.5F))) {
    ASSERT_TRUE(play.watch(id, {.range = 20, .mask = 2}));
  }
  play.run(0.2F, [&] { EXPECT_NEAR(static_cast<float>(play.events().size()), 10, 1); });
}

TEST_F(Noticing, BadOptionsAreRefused) {
  for (const WatchOptions& bad : {WatchOptions{.range = 0}, WatchOptions{.view_angle = 90},
                                  WatchOptions{.lose_range = 5}, WatchOptions{.memory = NAN}}) {
    EXPECT_EQ(play.watch(guard, bad).error().code, ErrorCode::invalid_argument);
  }
}

}  // namespace
}  // namespace throng::test
