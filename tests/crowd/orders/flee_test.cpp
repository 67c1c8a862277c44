// Fleeing from danger.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "crowd/danger/arena.hpp"
#include "crowd/danger/hunt.hpp"

namespace throng::test {
namespace {

TEST(Flee, ItIsNeverCaughtBySlowerHuntersInAHallOrInTheOpen) {
  for (const NavMesh& mesh : {pillared_hall(), open_field(100)}) {
    Arena arena(mesh);
    const AgentId agent = prey(arena, {27, 0, 19});
    const AgentId hunters[] = {hunter(arena, {3, 0, 3}, agent), hunter(arena, {43, 0, 5}, agent),
                               hunter(arena, {20, 0, 43}, agent)};
    arena.run(90, [&] {
      for (const AgentId one : hunters) ASSERT_GT(apart(arena.at(one), arena.at(agent)), 2);
    });
  }
}

TEST(Flee, ItSlipsPastThreeSlowerHuntersInASmallRoom) {
  for (const Vec3 start : {Vec3{2, 0, 2}, Vec3{12, 0, 3}, Vec3{3, 0, 13}}) {
    Arena arena(slabs({{0, 0, 24, 24}}));
    const AgentId deer = prey(arena, start);
    const std::array wolves{hunter(arena, {22, 0, 12}, deer, 2.5F),
                            hunter(arena, {12, 0, 22}, deer, 2.5F),
                            hunter(arena, {21, 0, 21}, deer, 2.5F)};
    float in_reach = 0;
    arena.run(40, [&] {
      for (const AgentId wolf : wolves)
        in_reach += apart(arena.at(wolf), arena.at(deer)) < 1.5F ? Arena::dt : 0;
    });
    // The first start is a corner in which they have it surrounded.
    EXPECT_LT(in_reach, start.x == 2 ? 1 : Arena::dt);
  }
}

TEST(Flee, ItStaysInTheRoomRatherThanBackIntoADeadEnd) {
  for (const float depth : {6.0F, 12.0F, 20.0F}) {
    Arena arena(slabs({{0, 0, 24, 24}, {24, 0, 24 + depth, 2}}));
    const AgentId deer = prey(arena, {12, 0, 2});
    const AgentId wolf = hunter(arena, {2, 0, 4}, deer, 2.5F);
    arena.run(30, [&] { ASSERT_GT(apart(arena.at(wolf), arena.at(deer)), 2.2F) << depth; });
  }
}

TEST(Flee, ItLeavesTheRangeOfAnArcherWhoCannotWalkToIt) {
  Arena arena(slabs({{0, 0, 60, 40}, {0, -10, 60, -4}}), {.spread = Spread::straight});
  const AgentId archer = arena.enemy({25, 0, -6}, 1, Stamp::disc(20, 10, Falloff::constant));
  ASSERT_TRUE(arena.crowd.move_to(archer, {40, 0, -6}));
  const AgentId deer = prey(arena, {30, 0, 5});
  arena.run(4);
  arena.run(6, [&] { ASSERT_EQ(arena.danger_at(deer), 0); });
}

TEST(Flee, ItLeavesAWideEvenFireAndSoDoesOneWhoOnlyAvoidsIt) {
  Arena arena(open_field(60));
  arena.hazard({}, Stamp::disc(45, 10, Falloff::constant));
  const AgentId deer = prey(arena, {1, 0, 0});
  const AgentId idler = arena.crowd.add({-1, 0, 0}).value();
  ASSERT_TRUE(arena.crowd.avoid(idler, arena.danger));
  arena.run(16);
  EXPECT_EQ(arena.state(deer), AgentState::arrived);
  EXPECT_EQ(arena.danger_at(deer) + arena.danger_at(idler), 0);
}

TEST(Flee, ANewOrderGoesTheWholeSafeDistance) {
  Arena arena;
  arena.hazard({}, Stamp::disc(2, 10));
  const AgentId deer = prey(arena, {17, 0, 0}, {.safe_distance = 20});
  arena.run(4);
  EXPECT_GT(apart(arena.at(deer), {}), 19.5F);
}

TEST(Flee, ItDodgesGrenadesWhileItFleesOrKites) {
  for (const bool kites : {false, true}) {
    Arena arena(slabs({{0, 0, 200, 60}}));
    const LayerId blasts = arena.crowd.influence().add_layer().value();
    const AgentId runner = prey(arena, {12, 0, 30});
    const AgentId ogre = hunter(arena, {5, 0, 30}, runner, 1);
    ASSERT_TRUE(arena.crowd.avoid(runner, blasts, 5));
    ASSERT_TRUE(!kites || arena.crowd.engage(runner, ogre, {.min_range = 6, .max_range = 9}));
    for (int count = 0; count < 5; ++count) {
      const AgentInfo now = *arena.crowd.agent(runner);
      const Vec3 aim{now.position.x + 2 * now.velocity.x, 0, now.position.z + 2 * now.velocity.z};
      ASSERT_TRUE(arena.crowd.influence().add_source(
          blasts, aim, Stamp::disc(2.5F, 10, Falloff::constant), {.delay = 2, .duration = 0.5F}));
      arena.run(2.2F);
      EXPECT_GT(apart(arena.at(runner), aim), 2) << kites << count;
      arena.run(1);
    }
  }
}

TEST(Flee, ItIsWaitingAndNotArrivedWhereItCannotGetFarEnough) {
  Arena arena(slabs({{0, 0, 12, 2}}));
  arena.hazard({1, 0, 1}, Stamp::disc(2, 10));
  const AgentId deer = prey(arena, {4, 0, 1}, {.safe_distance = 20});
  arena.run(6, [&] { ASSERT_NE(arena.state(deer), AgentState::arrived); });
  EXPECT_GT(arena.at(deer).x, 10);
  EXPECT_EQ(arena.crowd.agent(deer)->cause.reason, Reason::danger);
}

TEST(Flee, TheWayIsSafeAndNotOnlyItsEnd) {
  // The U's long arm, and all the room beyond it, lie past the threat.
  Arena arena(slabs({{0, 0, 3, 16}, {0, -3, 9, 0}, {6, 0, 9, 60}}));
  const AgentId agent = prey(arena, {1.5F, 0, 2}, {.safe_distance = 30});
  const AgentId threat = arena.enemy({4.5F, 0, -1.5F});
  const float gap = apart(arena.at(agent), arena.at(threat));
  arena.run(10, [&] { ASSERT_GE(apart(arena.at(agent), arena.at(threat)), gap); });
  EXPECT_LT(arena.at(agent).x, 3.1);
  EXPECT_GT(arena.at(agent).z, 14);
}

TEST(Flee, ItPassesADeadEndForGroundWithAWayOn) {
  // The pocket straight ahead is 14 m deep. The side passage is long.
  Arena arena(slabs({{-30, -1.5F, 14, 1.5F}, {-1.5F, 1.5F, 1.5F, 90}}));
  const AgentId agent = prey(arena, {-6, 0, 0});
  const AgentId wolf = hunter(arena, {-16, 0, 0}, agent);
  arena.run(15, [&] { ASSERT_GT(apart(arena.at(agent), arena.at(wolf)), 4); });
  EXPECT_GT(arena.at(agent).z, 30);
}

TEST(Flee, ItRestsWhenSafeAndGetsUpWhenNot) {
  Arena arena(open_field(100));
  const AgentId agent = prey(arena, {2, 0, 0}, {.safe_distance = 15});
  const AgentId wolf = arena.enemy({});
  arena.run(6);
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
  EXPECT_NEAR(apart(arena.at(agent), arena.at(wolf)), 15, 2);
  EXPECT_EQ(arena.crowd.stats().awake, 0);
  ASSERT_TRUE(arena.crowd.chase(wolf, agent));
  arena.run(10, [&] { ASSERT_GT(apart(arena.at(agent), arena.at(wolf)), 9); });
}

TEST(Flee, ItCanBeQueuedAndEndsInOneEvent) {
  Arena arena;
  arena.hazard({5, 0, 0}, Stamp::disc(3, 10));
  const AgentId agent = arena.crowd.add({}).value();
  ASSERT_TRUE(arena.crowd.move_to(agent, {5, 0, 0}));
  const OrderId order = arena.crowd.flee(agent, arena.danger, {.queue = true}).value();
  std::vector<EventType> endings;
  float worst = 0;
  arena.run(6, [&] { worst = std::max(worst, arena.danger_at(agent)); });
  EXPECT_GT(worst, 6);
  EXPECT_EQ(arena.danger_at(agent), 0);
  ASSERT_TRUE(arena.crowd.influence().remove_layer(arena.danger));
  arena.run(1, [&] {
    for (const Event& event : arena.crowd.events()) {
      if (event.order == order) endings.push_back(event.type);
    }
  });
  EXPECT_EQ(endings, std::vector{EventType::target_lost});
  EXPECT_EQ(arena.state(agent), AgentState::idle);
}

}  // namespace
}  // namespace throng::test
