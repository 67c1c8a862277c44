// Keeping a target in range and in sight.
#include <gtest/gtest.h>

#include "base/math.hpp"
#include "crowd/danger/arena.hpp"
#include "crowd/danger/hunt.hpp"
#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(Engage, AnArcherKitesASlowerEnemyAmongPillars) {
  for (const Vec3 start : {Vec3{3, 0, 3}, Vec3{20, 0, 27}, Vec3{44, 0, 16}}) {
    const NavMesh hall = pillared_hall();
    Arena arena(hall);
    const AgentId archer = arena.crowd.add(start).value();
    const AgentId ogre = hunter(arena, {29, 0, 29}, archer, 2.2F);
    ASSERT_TRUE(arena.crowd.engage(archer, ogre, {.min_range = 6, .max_range = 9}));
    arena.run(6);
    float shooting = 0;
    arena.run(90, [&] {
      const float range = apart(arena.at(archer), arena.at(ogre));
      ASSERT_GT(range, 2.5);
      if (range >= 6 && range <= 9 && !hall.raycast(arena.at(archer), arena.at(ogre))->hit)
        shooting += Arena::dt;
    });
    EXPECT_GT(shooting, 0.7 * 90);
  }
}

TEST(Engage, ItComesByTheSafeWayHoldsStillInSightAndFacesItsTarget) {
  Arena arena(slabs({{-40, -20, -1, 20}, {1, -20, 40, 20}, {-1, 4, 1, 20}}));
  arena.hazard({-15, 0, 2}, Stamp::disc(5, 10));
  const AgentId archer = arena.crowd.add({-30, 0, 0}).value();
  const AgentId target = arena.crowd.add({3, 0, -2}).value();
  ASSERT_TRUE(arena.crowd.avoid(archer, arena.danger));
  ASSERT_TRUE(arena.crowd.engage(archer, target, {.min_range = 4, .max_range = 9}));
  arena.run(14, [&] { ASSERT_EQ(arena.danger_at(archer), 0); });
  const Vec3 post = arena.at(archer);
  arena.run(3);
  EXPECT_EQ(arena.at(archer), post);
  EXPECT_EQ(arena.state(archer), AgentState::arrived);
  // The wall itself ends a radius short of the floor's edge, at (0.4, 3.4).
  EXPECT_GT(std::lerp(post.z, -2.0F, (0.4F - post.x) / (3 - post.x)), 3.4F);
  EXPECT_GT(
      dot(flat(arena.crowd.agent(archer)->facing), unit_or(flat(arena.at(target) - post), {})),
      0.99);
}

TEST(Engage, ItBacksOffStepsOutOfFireAndEndsWithItsTarget) {
  Arena arena;
  const AgentId archer = arena.crowd.add({2, 0, 0}).value();
  const AgentId target = arena.crowd.add({}).value();
  ASSERT_TRUE(arena.crowd.avoid(archer, arena.danger));
  ASSERT_TRUE(arena.crowd.engage(archer, target, {.min_range = 6, .max_range = 9}));
  arena.run(4);
  EXPECT_NEAR(apart(arena.at(archer), {}), 7.5, 1.5);
  arena.hazard(arena.at(archer), Stamp::disc(3, 10));
  arena.run(4);
  EXPECT_NEAR(apart(arena.at(archer), {}), 7.5, 1.5);
  EXPECT_EQ(arena.danger_at(archer), 0);
  ASSERT_TRUE(arena.crowd.remove(target));
  arena.run(Arena::dt);
  ASSERT_EQ(arena.crowd.events().size(), 1);
  EXPECT_EQ(arena.crowd.events()[0].type, EventType::target_lost);
}

TEST(Engage, ArchersMoveOnFromADoorwayToLetTheRestThrough) {
  for (const float half_width : {0.4F, 1.5F}) {
    Play play(slabs({{-40, -10, -12, 10}, {-12, -half_width, -8, half_width}, {-8, -15, 15, 15}}));
    const AgentId target = *play.add({}, {.host_moved = true});
    const auto ids = add_all(play, block({-22, 0, 0}, 5, 5, 1.6F));
    for (const AgentId id : ids) play.engage(id, target, {.min_range = 5, .max_range = 11}).value();
    play.run(40);
    for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::arrived) << half_width;
  }
}

TEST(Engage, ArchersForWhomACorridorHasNoRoomWait) {
  Play play(slabs({{-60, -0.8F, 60, 0.8F}}));
  const AgentId target = *play.add({}, {.host_moved = true});
  const auto ids = add_all(play, block({-30, 0, 0}, 12, 2, 1.4F));
  for (const AgentId id : ids) play.engage(id, target, {.min_range = 4, .max_range = 9}).value();
  play.run(60, {}, 0.1F);
  EXPECT_EQ(play.stats().awake, 0U);
  for (const AgentId id : ids) {
    EXPECT_EQ(play.state(id),
              apart(play.at(id), {}) <= 9 ? AgentState::arrived : AgentState::waiting);
  }
}

TEST(Engage, SwordsmenGetPastArchersWhoStandInADoorway) {
  Play play(slabs({{-40, -10, -12, 10}, {-12, -0.3F, -6, 0.3F}, {-6, -15, 15, 15}}));
  const AgentId target = *play.add({}, {.host_moved = true});
  const AgentId archer = *play.add({-14, 0, 0});
  play.engage(archer, target, {.min_range = 4, .max_range = 10}).value();
  const auto swordsmen = add_all(play, block({-25, 0, 0}, 2, 2, 1.6F));
  for (const AgentId id : swordsmen) play.chase(id, target, {.reach = 2}).value();
  play.run(25);
  for (const AgentInfo& agent : play.agents()) {
    EXPECT_EQ(agent.state, agent.id == target ? AgentState::idle : AgentState::arrived);
  }
}

TEST(Engage, MortarsShootAcrossARavineAndFollowTheirTargetAlongIt) {
  // The way to the near edge leads around a wall, and the bridge is far away.
  Play play(
      slabs({{0, 0, 8, 90}, {8, 14, 10, 90}, {10, 0, 20, 90}, {26, 0, 46, 90}, {20, 86, 26, 90}}));
  const AgentId target = *play.add({28, 0, 5}, {.max_speed = 1});
  const auto ids = add_all(play, block({3, 0, 5}, 2, 3, 1.5F));
  for (const AgentId id : ids) {
    play.engage(id, target, {.min_range = 4, .max_range = 12, .needs_sight = false}).value();
  }
  const auto expect_all_in_range = [&](float farthest_z) {
    play.run(25, [&] {
      for (const AgentId id : ids) ASSERT_LT(play.at(id).z, farthest_z);
    });
    for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::arrived);
  };
  expect_all_in_range(20);
  play.move_to(target, {28, 0, 22}).value();
  expect_all_in_range(34);
}

TEST(Engage, AnArcherTurnsToItsTargetNoFasterThanItsTurnSpeed) {
  for (const float dt : {0.1F, 0.001F}) {
    Play play(open_field());
    const AgentId archer = *play.add({0, 0, 7}, {.turn_speed = 0.8F});
    play.engage(archer, *play.add({}), {.min_range = 6, .max_range = 9}).value();
    float before = bearing(play.agent(archer)->facing, {});
    play.run(
        4.5F,
        [&] {
          const float now = bearing(play.agent(archer)->facing, {});
          ASSERT_LE(angle_between(now, std::exchange(before, now)), 1.01F * 0.8F * dt);
        },
        dt);
    EXPECT_LT(play.agent(archer)->facing.z, -0.99F);
  }
}

}  // namespace
}  // namespace throng::test
