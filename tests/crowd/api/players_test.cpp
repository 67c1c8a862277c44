// Players: bodies that the host moves, with a velocity of their own, and sliding among monsters.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"
#include "support/dice.hpp"

namespace throng::test {
namespace {

TEST(Players, ChasersRunEvenlyOnPositionsThatComeTwiceASecond) {
  for (const int rate : {10, 30}) {
    Play play(open_field(100));
    const float dt = 1 / static_cast<float>(rate);
    const AgentId player = *play.add({-80, 0, 0}, {.host_moved = true});
    const AgentId wolf = *play.add({-85, 0, 0}, {.max_speed = 7});
    play.chase(wolf, player, {.reach = 2}).value();
    for (int count = 1; count <= 15 * rate; ++count) {
      const float x = -80 + 5 * dt * static_cast<float>(count);
      if (count % (rate / 2) == 1) {
        ASSERT_TRUE(play.set_position(player, {x, 0, 0}));
        ASSERT_TRUE(play.set_velocity(player, {5, 0, 0}));
      }
      play.run(dt, {}, dt);
      ASSERT_NEAR(play.at(player).x, x, 0.01F);
      if (play.time < 8) continue;
      ASSERT_NEAR(play.speed(wolf), 5, 0.05F);
      ASSERT_EQ(play.state(wolf), AgentState::arrived);
    }
  }
}

TEST(Players, AGivenVelocityEndsAtAWallAndWithStop) {
  Play play(open_field(10));
  const AgentId player = *play.add({}, {.host_moved = true});
  ASSERT_TRUE(play.set_velocity(player, {4, 0, 0}));
  play.run(1);
  ASSERT_TRUE(play.restore(play.save({.exact = false})));
  play.run(3);
  EXPECT_EQ(play.at(player), (Vec3{10, 0, 0}));
  EXPECT_EQ(play.speed(player), 0);
  ASSERT_TRUE(play.set_velocity(player, {-4, 0, 0}));
  play.run(1);
  ASSERT_TRUE(play.stop(player));
  play.run(1);
  EXPECT_NEAR(play.at(player).x, 6, 0.01F);
  EXPECT_EQ(play.stats().awake, 0U);
}

TEST(Players, OneWhoIsToldWhereToFaceDoesNotTurnTheWayThatItMoves) {
  Play play(open_field());
  const AgentId player = *play.add({}, {.host_moved = true});
  ASSERT_TRUE(play.set_velocity(player, {2, 0, 0}));
  ASSERT_TRUE(play.face(player, {0, 0, -1}));
  play.run(0.9F, [&] { ASSERT_EQ(play.agent(player)->facing, (Vec3{0, 0, -1})); });
  play.run(0.3F);
  EXPECT_NEAR(play.agent(player)->facing.x, 1, 1e-4F);
}

TEST(Players, AMoveStopsAtAMonsterOrSlidesAlongIt) {
  Play play(slabs({{-10, -10, 10, 10}, {-10, -10, 10, 10, 4}}));
  const AgentId player = *play.add({}, {.collision_mask = 1, .host_moved = true});
  const AgentId ogre = *play.add({4, 0, 0}, {.radius = 1.4F});
  play.add({1, 0, 0}, {.collision_layers = 2}).value();
  play.add({1, 4, 0}).value();

  const SlideInfo head_on = *play.slide(player, {9, 0, 0});
  EXPECT_LT(apart(head_on.end.position, {2, 0, 0}), 1e-4F);
  EXPECT_EQ(head_on.blocked_by, ogre);
  const SlideInfo glancing = *play.slide(player, {8, 0, 3.5F});
  EXPECT_GT(glancing.end.position.x, 4);
  EXPECT_EQ(glancing.blocked_by, ogre);
  const SlideInfo at_wall = *play.slide(player, {-14, 0, 7});
  EXPECT_LT(apart(at_wall.end.position, {-10, 0, 7}), 1e-3F);
  EXPECT_FALSE(at_wall.blocked_by);

  ASSERT_TRUE(play.set_position(player, {3, 0, 0}));
  EXPECT_EQ(play.slide(player, {3.5F, 0, 0})->end.position, (Vec3{3, 0, 0}));
  EXPECT_EQ(play.slide(player, {2.5F, 0, 0})->end.position, (Vec3{2.5F, 0, 0}));
}

TEST(Players, NoMoveOfAnyLengthEndsInAMonsterOrInAnotherPlayer) {
  Dice dice(5);
  Play play(open_field(9));
  add_all(play, block({0, 0, 0}, 6, 6, 2.6F), {.immovable = true});
  const auto players =
      add_all(play, block({0, 0, 0}, 3, 3, 2.6F), {.radius = 0.4F, .host_moved = true});
  play.run(20, [&] {
    for (const AgentId id : players) {
      const float stride = dice.one_in(10) ? 9 : 0.5F;
      const Vec3 to{play.at(id).x + dice.between(-stride, stride), 0,
                    play.at(id).z + dice.between(-stride, stride)};
      ASSERT_TRUE(play.set_position(id, play.slide(id, to)->end.position));
    }
    ASSERT_LT(play.deepest_overlap(), 0.001F);
  });
}

TEST(Players, EveryAgentHasChangedAfterARestore) {
  Play play(open_field());
  const AgentId id = *play.add({});
  play.run(1);
  const std::vector<std::byte> saved = play.save();
  play.move_to(id, {5, 0, 0}).value();
  play.run(4);
  ASSERT_TRUE(play.restore(saved));
  std::vector<AgentId> changed;
  for (const std::size_t count : {1U, 0U}) {
    play.run(tick);
    play.find_changed(changed);
    EXPECT_EQ(changed.size(), count);
  }
}

}  // namespace
}  // namespace throng::test
