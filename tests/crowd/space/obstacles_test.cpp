// Obstacles that come, move and go.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(Obstacles, AnObstacleOnTheRouteMakesADetour) {
  Play play(open_field());
  const AgentId walker = play.send({-15, 0, 0}, {15, 0, 0});
  play.run(1);
  play.add_obstacle({.radius = 2}).value();
  EXPECT_LT(play.finish(15, [&] { ASSERT_GT(apart(play.at(walker), {}), 2.55F); }), 9);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(Obstacles, ACoveredAgentGetsOutAndCarriesOn) {
  Play play(open_field());
  const AgentId walker = play.send({-15, 0, 0}, {15, 0, 0});
  play.run(2);
  const Vec3 centre = play.at(walker);
  const ObstacleId rock = *play.add_obstacle({.base = centre, .radius = 3});
  play.run(2);
  EXPECT_GT(apart(play.at(walker), centre), 3.55F);
  ASSERT_TRUE(play.remove_obstacle(rock));
  EXPECT_FALSE(play.remove_obstacle(rock));
  play.finish(12);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(Obstacles, ATurnedBoxIsWalkedAroundAndOneOverheadIsNot) {
  Play play(open_field());
  play.add_obstacle({.half_x = 6, .half_z = 0.5F, .yaw = pi / 2}).value();
  play.add_obstacle({.base = {0, 3, 20}, .radius = 3}).value();
  const AgentId walker = play.send({-8, 0, 1}, {8, 0, 1});
  const AgentId below = play.send({-8, 0, 20}, {8, 0, 20});
  const float took = play.finish(15, [&] {
    const Vec3 at = play.at(walker);
    ASSERT_GT(
        std::hypot(std::max(std::fabs(at.x) - 0.5F, 0.0F), std::max(std::fabs(at.z) - 6, 0.0F)),
        0.55F);
    ASSERT_EQ(play.at(below).z, 20);
  });
  EXPECT_LT(took, 7.5F);
  EXPECT_EQ(count_told(play, EventType::arrived), 2U);
}

TEST(Obstacles, AnObstacleThatPlugsADoorSendsAWalkerToTheOther) {
  Play play(two_doors());
  const ObstacleId cart = *play.add_obstacle({.base = {20, 0, 15}, .radius = 1});
  const AgentId walker = play.send({-20, 0, 0}, {10, 0, 0});
  play.run(1);
  ASSERT_TRUE(play.move_obstacle(cart, {.radius = 1}));
  play.run(1);
  EXPECT_TRUE(heads_through(play, walker, far_door));
  play.finish(15);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
