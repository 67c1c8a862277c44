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
