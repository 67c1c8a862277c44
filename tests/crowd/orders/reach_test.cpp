// Reach: the state, the events, and holding one's ground.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

using enum EventType;

TEST(Reach, AChaserIsWithinReachOfARunningPlayerInEveryTick) {
  for (const float dt : {0.2F, 0.1F, tick}) {
    for (const float reach : {0.0F, 2.0F}) {
      Play play(open_field(100));
      Vec3 at{-80, 0, 0};
      const AgentId player = *play.add(at, {.radius = 0.4F, .host_moved = true});
      const auto wolves =
          add_all(play, block({-86, 0, 0}, 1, 2, 2), {.max_speed = 7, .acceleration = 16});
      for (const AgentId wolf : wolves) play.chase(wolf, player, {.reach = reach}).value();
      while (play.time < 15) {
        at.x += 5 * dt;
        ASSERT_TRUE(play.set_position(player, at));
        play.run(dt, {}, dt);
        for (const AgentId wolf : wolves) {
          ASSERT_TRUE(play.time < 8 || play.state(wolf) == AgentState::arrived)
              << dt << ", " << reach;
        }
      }
      EXPECT_EQ(play.told(wolves[0]), Told{entered_reach});
    }
  }
}

TEST(Reach, AChaserKeepsUpWhenItsOrderIsRepeatedOnEveryTick) {
  Play play(open_field());
  const AgentId target = play.send({-30, 0, 0}, {45, 0, 0}, {.max_speed = 2});
  const AgentId wolf = *play.add({-35, 0, 0});
  play.run(12, [&] {
    ASSERT_TRUE(play.time < 8 || play.state(wolf) == AgentState::arrived);
    ASSERT_TRUE(play.time < 8 || std::fabs(play.speed(wolf) - 2) < 0.1F);
    play.chase(wolf, target, {.reach = 2}).value();
  });
}

TEST(Reach, OnlyTheLeavingEventHasAMargin) {
  Play play(open_field());
  const AgentId player = *play.add({1.9F, 0, 0}, {.host_moved = true});
  const AgentId statue = *play.add({}, {.max_speed = 0});
  play.chase(statue, player, {.reach = 2}).value();
  const auto state_at = [&](float x, float seconds = tick) {
    EXPECT_TRUE(play.set_position(player, {x, 0, 0}));
    play.run(seconds);
    return play.state(statue);
  };
  for (int k = 0; k < 20; ++k) {
    EXPECT_EQ(state_at(1.99F), AgentState::arrived);
    EXPECT_NE(state_at(2.01F), AgentState::arrived);
  }
  EXPECT_EQ(play.told(statue), Told{entered_reach});
  EXPECT_EQ(play.history[0].other, player);
  state_at(2.01F, 0.6F);
  EXPECT_EQ(play.told(statue), (Told{entered_reach, left_reach}));
  state_at(1.99F);
  state_at(2.4F);
  EXPECT_EQ(play.told(statue), (Told{entered_reach, left_reach, entered_reach, left_reach}));
}

TEST(Reach, FightersWhoChaseEachOtherStandWhereTheyMeet) {
  for (const int side : {1, 2, 5}) {
    for (const int shift : {0, 1}) {
      Play play(open_field());
      const auto reds = add_all(play, block({-10, 0, 0}, 1, side, 2));
      const auto blues = add_all(play, block({10, 0, 3}, 1, side, 2), {.max_speed = 4.5F});
      for (std::size_t k = 0; k < reds.size(); ++k) {
        play.chase(reds[k], blues[k / 2], {.reach = 1.5F}).value();
        play.chase(blues[k], reds[(k + static_cast<std::size_t>(shift)) % reds.size()],
                   {.reach = 2})
            .value();
      }
      play.run(side < 5 ? 8 : 25);
      int arrived = 0;
      for (const AgentInfo& agent : play.agents()) {
        arrived += agent.state == AgentState::arrived ? 1 : 0;
        EXPECT_LT(apart(agent.position, {}), 8);
      }
      // In the thick of ten, one may find no room beside its target.
      EXPECT_GE(arrived, std::min(2 * side, 9)) << side << ", " << shift;
      EXPECT_EQ(play.stats().awake, 0U) << side << ", " << shift;
    }
  }
}

TEST(Reach, ArchersWhoseRangesOverlapStandAndShoot) {
  for (const float start : {3.0F, 25.0F}) {
    Play play(open_field());
    const auto ids = add_all(play, {{-start / 2, 0, 0}, {start / 2, 0, 0}});
    play.engage(ids[0], ids[1], {.min_range = 4, .max_range = 10}).value();
    play.engage(ids[1], ids[0], {.min_range = 8, .max_range = 15}).value();
    play.run(15);
    for (const AgentId id : ids) {
      EXPECT_EQ(play.state(id), AgentState::arrived);
      EXPECT_LT(apart(play.at(id), {}), 12);
    }
    EXPECT_EQ(play.stats().awake, 0U);
  }
}

TEST(Reach, AChaserRunsEvenlyBehindATargetOnACurve) {
  Play play(open_field());
  const AgentId player = *play.add({6, 0, 0}, {.host_moved = true});
  const AgentId wolf = *play.add({9, 0, -3}, {.max_speed = 6});
  play.chase(wolf, player, {.reach = 2}).value();
  play.run(25, [&] {
    ASSERT_TRUE(play.time < 8 ||
                (play.speed(wolf) > 2.2F && play.state(wolf) == AgentState::arrived));
    const float angle = play.time / 2;
    ASSERT_TRUE(play.set_position(player, {6 * std::cos(angle), 0, 6 * std::sin(angle)}));
  });
}

TEST(Reach, AMonsterHoldsItsGroundAgainstOneWhoComesOn) {
  for (const float start : {4.0F, 20.0F}) {
    Play play(open_field());
    const AgentId player = *play.add({}, {.host_moved = true});
    const auto ids = add_all(play, block({start, 0, 0}, 1, 2, 2));
    for (const AgentId id : ids) play.chase(id, player, {.reach = 5}).value();
    ASSERT_TRUE(play.set_velocity(player, {1.5F, 0, 0}));
    while (play.time < 20 && play.at(player).x < play.at(ids[0]).x - 1.5F) {
      play.run(tick);
      ASSERT_LT(play.agent(ids[0])->velocity.x, 0.01F);
    }
    ASSERT_TRUE(play.stop(player));
    const Vec3 ground = play.at(ids[0]);
    play.run(4);
    EXPECT_LT(apart(play.at(ids[0]), ground), 0.01F);
    EXPECT_EQ(play.state(ids[0]), AgentState::arrived);
  }
}

TEST(Reach, AChaserGoesUpToATargetThatStandsOverIt) {
  // A link leads from the far end of the hall up to the gallery.
  Play play(slabs({{-20, -5, 20, 5}, {-5, -5, 20, 5, 4}}, {{{18, 0, 0}, {18, 4, 0}}}));
  const AgentId player = *play.add({0, 4, 0}, {.host_moved = true});
  const auto ids = add_all(play, block({-15, 0, 0}, 1, 3, 1.5F));
  for (const AgentId id : ids) play.chase(id, player, {.reach = 2}).value();
  play.run(30, [&] {
    for (const AgentId id : ids)
      ASSERT_TRUE(play.at(id).y == 4 || play.state(id) != AgentState::arrived);
  });
  for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::arrived);
}

TEST(Reach, AChaserWaitsWithACauseWhileItsTargetIsOffTheMesh) {
  Play play(open_field());
  const AgentId player = *play.add({}, {.host_moved = true});
  const AgentId wolf = *play.add({5, 0, 0});
  play.chase(wolf, player, {.reach = 2}).value();
  play.run(3);
  ASSERT_TRUE(play.teleport(player, {0, 30, 0}));
  play.run(2);
  EXPECT_EQ(play.state(wolf), AgentState::waiting);
  EXPECT_EQ(play.agent(wolf)->cause.reason, Reason::no_way);
  ASSERT_TRUE(play.teleport(player, {-9, 0, 0}));
  play.run(5);
  EXPECT_EQ(play.told(wolf), (Told{entered_reach, left_reach, entered_reach}));
}

TEST(Reach, ADoorOrAnObstacleBetweenThemIsAWall) {
  Play play(slabs({{-9, -1, -0.3F, 1}, {-0.3F, -1, 0.3F, 1}, {0.3F, -1, 9, 1}}));
  const AgentId chaser = *play.add({-1.5F, 0, 0}, {.max_speed = 0});
  play.chase(chaser, *play.add({1.5F, 0, 0}), {.reach = 4}).value();
  const auto is_in_reach = [&] {
    play.run(tick);
    return play.state(chaser) == AgentState::arrived;
  };
  const DoorId door = door_on(play, 2);
  EXPECT_TRUE(is_in_reach());
  ASSERT_TRUE(play.set_door_open(door, false));
  EXPECT_FALSE(is_in_reach());
  ASSERT_TRUE(play.set_door_open(door, true));
  EXPECT_TRUE(is_in_reach());
  play.add_obstacle({.radius = 0.2F}).value();
  EXPECT_FALSE(is_in_reach());
}

TEST(Reach, ATargetWithinABuildingIsReachedFromItsWall) {
  Play play(open_field());
  play.add_obstacle({.half_x = 2, .half_z = 2}).value();
  const AgentId chaser = *play.add({-15, 0, 0});
  play.chase(chaser, *play.add({}, {.host_moved = true}), {.reach = 3, .partial = false}).value();
  play.run(6);
  EXPECT_EQ(play.told(chaser), Told{entered_reach});
  EXPECT_EQ(play.state(chaser), AgentState::arrived);
}

}  // namespace
}  // namespace throng::test
