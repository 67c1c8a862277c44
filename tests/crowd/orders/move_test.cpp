// Orders to move, their options, and the one event that ends each.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(MoveOrders, APatrolGetsOneEventForEachLeg) {
  const std::vector<Vec3> posts{{10, 0, 0}, {10, 0, 10}, {0, 0, 10}, {0, 0, 0}};
  for (const float speed : {2.0F, 5.0F, 10.0F, 20.0F}) {
    Play play(open_field());
    const AgentId guard = *play.add({}, {.max_speed = speed});
    std::size_t leg = 0;
    OrderId order = *play.move_to(guard, posts[0]);
    play.run(60, [&] {
      for (const Event& event : play.events()) {
        EXPECT_EQ(event.type, EventType::arrived);
        EXPECT_EQ(event.order, order);
        EXPECT_LT(apart(event.position, posts[leg % 4]), 0.1F);
        if (++leg < 8) order = *play.move_to(guard, posts[leg % 4]);
      }
    });
    EXPECT_EQ(leg, 8U) << speed;
  }
}

TEST(MoveOrders, ARoutePassesItsPointsWithoutStopping) {
  Play play(open_field());
  const AgentId walker = *play.add({});
  const std::vector<Vec3> points{{10, 0, 0}, {20, 0, 5}, {30, 0, 0}};
  const OrderId order = *play.follow_route(walker, points, {.pass_distance = 1});
  float nearest_middle = 100;
  play.run(1);
  play.finish(15, [&] {
    nearest_middle = std::min(nearest_middle, apart(play.at(walker), points[1]));
    EXPECT_TRUE(play.at(walker).x > 28 || play.speed(walker) > 2.5F);
  });
  EXPECT_LE(nearest_middle, 1);
  ASSERT_EQ(play.told(walker), Told{EventType::arrived});
  EXPECT_EQ(play.history[0].order, order);
  EXPECT_LT(apart(play.at(walker), points[2]), 0.05F);
}

TEST(MoveOrders, QueuedOrdersRunInTurnAndAreReplacedTogether) {
  Play play(open_field());
  const AgentId walker = *play.add({});
  const OrderId first = *play.move_to(walker, {3, 0, 0});
  const std::vector<Vec3> points{{3, 0, 20}, {20, 0, 20}};
  const OrderId second = *play.follow_route(walker, points, {.queue = true});
  const OrderId third = *play.hold_velocity(walker, {1, 0, 0}, {.queue = true});
  play.run(3);
  EXPECT_EQ(play.agent(walker)->order, second);
  ASSERT_TRUE(play.stop(walker));
  play.run(1);
  ASSERT_EQ(play.told(walker),
            (Told{EventType::arrived, EventType::replaced, EventType::replaced}));
  EXPECT_EQ(play.history[0].order, first);
  EXPECT_EQ(play.history[1].order, second);
  EXPECT_EQ(play.history[2].order, third);
  EXPECT_EQ(play.state(walker), AgentState::idle);
  EXPECT_EQ(play.speed(walker), 0);
}

TEST(MoveOrders, OptionsStopShortOrRefuse) {
  Play play(slabs({{0, 0, 30, 10}, {40, 0, 50, 10}}));
  const AgentId short_stop = *play.add({1, 0, 1});
  const AgentId leashed = *play.add({1, 0, 5});
  const AgentId all_or_nothing = *play.add({1, 0, 9});
  play.move_to(short_stop, {21, 0, 1}, {.stop_distance = 5}).value();
  play.move_to(leashed, {21, 0, 5}, {.max_length = 19}).value();
  play.move_to(all_or_nothing, {45, 0, 9}, {.partial = false}).value();
  play.finish(10);
  EXPECT_NEAR(play.at(short_stop).x, 16, 0.05F);
  EXPECT_EQ(play.told(leashed), Told{EventType::too_far});
  EXPECT_EQ(play.told(all_or_nothing), Told{EventType::blocked});
  EXPECT_EQ(play.state(all_or_nothing), AgentState::blocked);
  EXPECT_EQ(play.at(leashed).x, 1);
}

TEST(MoveOrders, ARepeatedOrderTakesItsNewStopDistance) {
  Play play(slabs({{0, 0, 40, 10}}));
  const AgentId large = play.send({5, 0, 5}, {39.8F, 0, 5}, {.radius = 1.5F});
  play.run(1);
  play.move_to(large, {39.8F, 0, 5}, {.stop_distance = 10}).value();
  play.finish(15);
  EXPECT_NEAR(play.at(large).x, 29.8F, 0.15F);
}

TEST(MoveOrders, AnAgentThatIsTeleportedFromItsGoalIsIdle) {
  Play play(open_field());
  const AgentId walker = play.send({}, {2, 0, 0});
  play.finish(3);
  ASSERT_TRUE(play.teleport(walker, {30, 0, 0}));
  play.run(1);
  EXPECT_EQ(play.state(walker), AgentState::idle);
  EXPECT_EQ(play.at(walker), (Vec3{30, 0, 0}));
}

TEST(MoveOrders, AHeldVelocityIsCappedAndSlidesAlongWalls) {
  Play play(slabs({{0, 0, 100, 4}}));
  const AgentId walker = *play.add({1, 0, 2});
  play.hold_velocity(walker, {40, 0, 30}).value();
  play.run(0.6F);
  EXPECT_LT(apart(play.agent(walker)->velocity, {2.8F, 0, 2.1F}), 0.01F);
  play.run(5);
  EXPECT_NEAR(play.at(walker).z, 4, 0.01F);
  EXPECT_GT(play.at(walker).x, 12);
}

}  // namespace
}  // namespace throng::test
