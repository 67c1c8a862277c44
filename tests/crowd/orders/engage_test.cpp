// Keeping a target in range and in sight.
#include <gtest/gtest.h>

#include "base/math.hpp"
#include "crowd/danger/arena.hpp"
#include "crowd/danger/hunt.hpp"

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
  EXPECT_FALSE(arena.crowd.mesh().raycast(post, arena.at(target))->hit);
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

}  // namespace
}  // namespace throng::test
