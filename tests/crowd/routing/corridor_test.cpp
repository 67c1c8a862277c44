// An agent's corridor, and the shortcuts that improve it.
#include <gtest/gtest.h>

#include <cmath>

#include "support/play.hpp"

namespace throng::test {
namespace {

/// Gives a slow agent a goal, then drags the goal in small moves through `points`, so that its
/// corridor follows the same way around. Returns the length that is left to walk a little later.
float left_after_dragging(const NavMesh& mesh, const std::vector<Vec3>& points, AgentDef def) {
  Play play(mesh);
  def.max_speed = 0.01F;
  const AgentId walker = play.send(points[0], points[1], def);
  for (std::size_t k = 2; k < points.size(); ++k) {
    for (float t = 0.125F; t <= 1; t += 0.125F) {
      play.run(tick);
      play.move_to(walker, {std::lerp(points[k - 1].x, points[k].x, t), 0,
                            std::lerp(points[k - 1].z, points[k].z, t)});
    }
  }
  play.run(3);
  return play.path(walker)->path.length;
}

TEST(Corridor, AShortcutIsTakenThoughItHasFarMorePolygons) {
  std::vector<Slab> floor{{0, -10, 40, 0}};
  for (int x = 0; x < 40; ++x)
    floor.push_back({static_cast<float>(x), 0, static_cast<float>(x + 1), 10});
  Play play(slabs(floor));
  const AgentId walker = play.send({0.5F, 0, -1}, {39, 0, -1});
  play.run(tick);
  ASSERT_TRUE(play.set_position(walker, {0.5F, 0, 5}));
  play.run(6 * tick);
  EXPECT_EQ(play.path(walker)->path.corners.size(), 1U);
  EXPECT_GT(play.path(walker)->path.corridor.size(), 30U);
}

TEST(Corridor, NoShortcutEntersACostlyPatch) {
  Play play(from_rows({".....", "..1..", "....."}, 10));
  Filter filter;
  filter.area_costs[1] = 100;
  const AgentDef wary{.filter = *play.add_filter(filter)};
  for (const float z : {11.0F, 15.0F, 18.0F}) {
    const AgentId walker = play.send({2, 0, z}, {48, 0, 15}, wary);
    play.finish(30, [&] { ASSERT_EQ(play.mesh().polygon(play.agent(walker)->polygon)->area, 0U); });
    EXPECT_EQ(play.state(walker), AgentState::arrived);
    ASSERT_TRUE(play.remove(walker));
  }
}

TEST(Corridor, APathIsPlanningThenReadyAndShrinksAsItIsWalked) {
  Play play(slabs({{0, 0, 20, 2}, {18, 2, 20, 20}}));
  const AgentId walker = *play.add({1, 0, 1});
  EXPECT_EQ(play.path(walker)->status, PathStatus::no_path);
  play.move_to(walker, {19, 0, 19}).value();
  EXPECT_EQ(play.path(walker)->status, PathStatus::planning);
  EXPECT_EQ(play.state(walker), AgentState::planning);
  play.run(tick);
  const Path first = play.path(walker)->path;
  ASSERT_EQ(first.corners.size(), 2U);
  EXPECT_EQ(first.corners[0].position, (Vec3{18, 0, 2}));
  EXPECT_EQ(first.corridor, (std::vector<PolygonRef>{1, 2}));
  EXPECT_NEAR(first.length, 34.05F, 0.05F);
  float left = first.length;
  play.run(9, [&] {
    const AgentPath now = *play.path(walker);
    ASSERT_EQ(now.status, PathStatus::ready);
    ASSERT_EQ(now.path.end, (Vec3{19, 0, 19}));
    ASSERT_LT(now.path.length, left);
    left = now.path.length;
  });
}

TEST(Corridor, ShortcutsStraightenABentCorridor) {
  const NavMesh mesh = from_rows(std::vector<std::string>(8, "........"), 3);
  const std::vector<Vec3> bend{{1, 0, 1}, {22, 0, 1}, {22, 0, 21}};
  EXPECT_NEAR(left_after_dragging(mesh, bend, {.improve_topology = false}), 29, 0.1F);
  EXPECT_GT(left_after_dragging(mesh, bend, {.take_shortcuts = false, .improve_topology = false}),
            35);
}

TEST(Corridor, TopologyImprovementFindsTheOtherSideOfAPillar) {
  const NavMesh mesh = from_rows({"...", ".#.", "..."}, 6);
  const std::vector<Vec3> around{{3, 0, 3}, {15, 0, 3.2F}, {15.2F, 0, 15.2F}, {7.2F, 0, 15}};
  EXPECT_LT(left_after_dragging(mesh, around, {.take_shortcuts = false}), 13);
  EXPECT_GT(left_after_dragging(mesh, around, {.take_shortcuts = false, .improve_topology = false}),
            20);
}

TEST(Corridor, APackTakesARoadThatRunsBesideItsPolygon) {
  Play play(slabs({{0, 0, 80, 20, 0, 1}, {0, 20, 80, 24}}));
  Filter filter;
  filter.area_costs[1] = 3;
  play.set_filter({}, filter);
  std::vector<AgentId> pack;
  for (const Vec3 start : block({5, 0, 13}, 3, 3, 1.5F))
    pack.push_back(play.send(start, {75, 0, 13}));
  const float seconds = play.finish(60, [&] {
    for (const AgentId id : pack) {
      ASSERT_TRUE(std::fabs(play.at(id).x - 40) > 15 || play.at(id).z > 18.5F) << play.at(id).x;
    }
  });
  EXPECT_LT(seconds, 30);
  for (const AgentId id : pack) EXPECT_EQ(play.told(id), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
