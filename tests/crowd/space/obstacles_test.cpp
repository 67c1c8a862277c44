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

TEST(Obstacles, AWalkerDodgesAnOncomingCart) {
  for (const Volume shape : {Volume{.radius = 1}, Volume{.half_x = 2, .half_z = 0.8F}}) {
    for (const float z : {-0.6F, 0.0F, 0.3F}) {
      Play play(open_field());
      play.set_avoidance({}, {.horizon = 4});
      const AgentId walker =
          play.send({30, 0, z}, {-45, 0, 0}, {.max_speed = 1.5F, .neighbour_range = 40});
      Volume cart = shape;
      cart.base.x = -30;
      const ObstacleId id = *play.add_obstacle(cart);
      play.run(10, [&] {
        cart.base.x += 7 * tick;
        play.move_obstacle(id, cart);
        const float x = std::max(std::fabs(play.at(walker).x - cart.base.x) - cart.half_x, 0.0F);
        const float aside = std::max(std::fabs(play.at(walker).z) - cart.half_z, 0.0F);
        ASSERT_GT(std::hypot(x, aside) - cart.radius, 0.5F) << z;
      });
    }
  }
}

TEST(Obstacles, ACartThatCrossesTheOnlyWayCancelsNoOrder) {
  Play play(slabs({{-30, -1, 30, 1}}));
  const AgentId walker = play.send({-25, 0, 0}, {25, 0, 0});
  Volume cart{.base = {0, 0, -8}, .half_x = 1, .half_z = 3};
  const ObstacleId id = *play.add_obstacle(cart);
  play.finish(20, [&] {
    cart.base.z += 4 * tick;
    play.move_obstacle(id, cart);
  });
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(Obstacles, NoBlowOrChargeTunnelsThroughAFenceOrAnImmovableAgent) {
  for (int trial = 0; trial < 40; ++trial) {
    Play play(slabs({{-30, -0.1F, 30, 0.1F}}));
    if (trial % 2 == 0) {
      play.add_obstacle({.half_x = 0.05F, .half_z = 3}).value();
    } else {
      play.add({}, {.immovable = true}).value();
    }
    const Vec3 start{-4 - 0.07F * static_cast<float>(trial), 0, 0};
    const AgentId agent = *play.add(start, {.radius = 0.4F, .max_speed = 60, .acceleration = 5000});
    if (trial % 4 < 2) {
      ASSERT_TRUE(play.knock_back(agent, {12, 0, 0}, 0.2F));
    } else {
      ASSERT_TRUE(play.hold_velocity(agent, {60, 0, 0}));
    }
    const auto stays_this_side = [&] { ASSERT_LT(play.at(agent).x, 0) << trial; };
    play.run(1, stays_this_side, 0.05F);
  }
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

TEST(Obstacles, OneWhoGrazesASlantedSideNeverJumpsAlongIt) {
  for (int turn = 0; turn < 60; turn += 2) {
    const float yaw = 0.05F * static_cast<float>(turn);
    const auto turned = [yaw](float x, float z) {
      return Vec3{x * std::cos(yaw) + z * std::sin(yaw), 0, z * std::cos(yaw) - x * std::sin(yaw)};
    };
    Play play(slabs({{0, 0, 200, 100}}));
    play.add_obstacle({.base = {74, 0, 31}, .half_x = 3.5F, .half_z = 3, .yaw = yaw}).value();
    const Vec3 start{74 + turned(-3, 3.61F).x, 0, 31 + turned(-3, 3.61F).z};
    std::vector<Vec3> last(8, start);
    for (const AgentId id : add_all(play, last, {.collision_mask = 0})) {
      play.hold_velocity(id, turned(1, -0.002F * static_cast<float>(id.index + 1))).value();
    }
    play.run(6, [&] {
      for (const AgentInfo& agent : play.agents()) {
        ASSERT_LT(apart(agent.position, std::exchange(last[agent.id.index], agent.position)),
                  0.05F);
      }
    });
  }
}

}  // namespace
}  // namespace throng::test
