// Routes around danger and escapes take links, and mind the size of a body.
#include <gtest/gtest.h>

#include "crowd/danger/hunt.hpp"

namespace throng::test {
namespace {

LinkDef jump(float z, bool both_ways = true) {
  return {.start = {19.5F, 0, z}, .end = {24.5F, 0, z}, .both_ways = both_ways};
}

TEST(SameWorld, ItTakesALinkAroundAFireOnTheBridgeOrAtAnotherLink) {
  const std::vector<Slab> banks{{0, 0, 20, 30}, {24, 0, 44, 30}};
  std::vector<Slab> bridged = banks;
  bridged.push_back({20, 4, 24, 6});
  for (const NavMesh& mesh :
       {slabs(bridged, {jump(20, false)}), slabs(banks, {jump(5), jump(20)})}) {
    Arena arena(mesh);
    arena.hazard({25, 0, 5}, Stamp::disc(4, 10));
    std::vector<AgentId> scouts;
    for (const float x : {2.0F, 4.0F, 6.0F, 8.0F})
      scouts.push_back(arena.wary({x, 0, 5}, {x + 33, 0, 5}));
    arena.run(30, [&] {
      for (const AgentId scout : scouts) ASSERT_EQ(arena.danger_at(scout), 0);
    });
    for (const AgentId scout : scouts) EXPECT_EQ(arena.state(scout), AgentState::arrived);
  }
}

TEST(SameWorld, ItFleesOverALinkFromAFireOrFromAHunter) {
  for (const bool is_hunted : {false, true}) {
    Arena arena(slabs({{0, 0, 20, 2}, {24, -30, 84, 30}}, {jump(1, false)}));
    const AgentId deer = prey(arena, {12, 0, 1});
    if (is_hunted) {
      hunter(arena, {2, 0, 1}, deer, 2.5F);
    } else {
      arena.hazard({6, 0, 1}, Stamp::disc(17, 10));
    }
    arena.run(5);
    EXPECT_GT(arena.at(deer).x, 24);
    EXPECT_EQ(arena.danger_at(deer), 0);
  }
}

TEST(SameWorld, ALargeBodyTakesNoSafeWayThatItDoesNotFit) {
  Arena arena(
      slabs({{0, 0, 20, 50}, {20, 2, 22, 8}, {20, 18, 22, 19}, {20, 40, 22, 46}, {22, 0, 42, 50}}));
  arena.hazard({21, 0, 5}, Stamp::disc(5, 10));
  const AgentId giant = arena.wary({5, 0, 5}, {37, 0, 5}, 1, {.radius = 1.8F});
  arena.run(35, [&] { ASSERT_EQ(arena.danger_at(giant), 0); });
  EXPECT_EQ(arena.state(giant), AgentState::arrived);
}

TEST(SameWorld, ALargeBodyFleesPastAGapThatItDoesNotFit) {
  Arena arena(slabs({{0, 0, 10, 40}, {10, 4, 12, 5}, {12, 0, 40, 40}}));
  arena.hazard({1, 0, 4}, Stamp::disc(14, 10));
  const AgentId giant = arena.crowd.add({7, 0, 4.5F}, {.radius = 1.8F}).value();
  ASSERT_TRUE(arena.crowd.flee(giant, arena.danger));
  arena.run(10);
  EXPECT_EQ(arena.danger_at(giant), 0);
  EXPECT_EQ(arena.state(giant), AgentState::arrived);
}

TEST(SameWorld, AChaseUpAndDownTwoLaddersGoesOn) {
  Arena arena(slabs({{0, 0, 20, 20}, {0, 0, 20, 20, 3}},
                    {{{9, 0, 9}, {9, 3, 9}}, {{9.3F, 0, 10}, {9.3F, 3, 10}}}));
  const AgentId deer = prey(arena, {10, 0, 10});
  const AgentId wolf = hunter(arena, {5, 0, 10}, deer);
  arena.run(20, [&] {
    ASSERT_TRUE(apart(arena.at(wolf), arena.at(deer)) > 1.3F ||
                arena.at(wolf).y != arena.at(deer).y);
  });
}

TEST(SameWorld, ItTakesTheOtherExitIfADoorShutsOrAGuardStandsInTheFirst) {
  for (const bool has_guard : {false, true}) {
    Arena arena(slabs(
        {{0, 0, 10, 10}, {10, 4.5F, 12, 5.5F}, {12, 0, 40, 10}, {-2, 4, 0, 6}, {-30, 0, -2, 10}}));
    const DoorId door = arena.crowd.add_door(std::vector<PolygonRef>{2}).value();
    ASSERT_TRUE(!has_guard || arena.crowd.add({11, 0, 5}, {.immovable = true}));
    const AgentId idler = arena.crowd.add({7, 0, 5}).value();
    ASSERT_TRUE(arena.crowd.avoid(idler, arena.danger));
    arena.hazard({5, 0, 5}, Stamp::disc(7.5F, 10, Falloff::constant));
    arena.run(0.5F);
    ASSERT_TRUE(arena.crowd.set_door_open(door, has_guard));
    arena.run(8);
    EXPECT_LT(arena.at(idler).x, -2);
  }
}

TEST(SameWorld, AWandererKeepsOutOfAFire) {
  Arena arena;
  arena.hazard({5, 0, 0}, Stamp::disc(4, 10, Falloff::constant));
  arena.run(0.1F);
  const AgentId sheep = arena.crowd.add({-2, 0, 0}).value();
  ASSERT_TRUE(arena.crowd.avoid(sheep, arena.danger) &&
              arena.crowd.wander(sheep, {3, 0, 0}, {.range = 7}));
  float burnt = 0;
  arena.run(90, [&] { burnt += arena.danger_at(sheep) > 0 ? Arena::dt : 0; });
  EXPECT_LT(burnt, 0.5F);
}

TEST(SameWorld, ItGoesAroundPaintedCells) {
  Arena arena;
  std::vector<CellValue> mire;
  for (int z = -5; z < 5; ++z) mire.push_back({cell(0, z), 10});
  ASSERT_TRUE(arena.crowd.influence().paint(arena.danger, mire));
  const AgentId scout = arena.wary({-15, 0, 0}, {15, 0, 0});
  arena.run(12, [&] { ASSERT_EQ(arena.danger_at(scout), 0); });
  EXPECT_EQ(arena.state(scout), AgentState::arrived);
}

}  // namespace
}  // namespace throng::test
