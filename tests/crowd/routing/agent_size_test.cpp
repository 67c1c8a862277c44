// Paths for agents that are larger than the mesh was baked for.
#include <gtest/gtest.h>

#include <algorithm>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

float distance_to_walls(const NavMesh& mesh, Vec3 point) {
  float least = max_coordinate;
  for (const PolygonInfo& polygon : mesh.polygons()) {
    for (std::size_t k = 0; k < polygon.edges.size(); ++k) {
      if (polygon.edges[k].neighbour != 0) continue;
      // The walls of slabs run along the axes.
      const Vec3 a = polygon.edges[k].start;
      const Vec3 b = polygon.edges[(k + 1) % polygon.edges.size()].start;
      const Vec3 nearest{std::clamp(point.x, std::min(a.x, b.x), std::max(a.x, b.x)), 0,
                         std::clamp(point.z, std::min(a.z, b.z), std::max(a.z, b.z))};
      least = std::min(least, apart(nearest, point));
    }
  }
  return least;
}

TEST(AgentSize, ABigAgentTakesTheWideGapAndKeepsOutOfWalls) {
  // Gaps of 1.2 and 4, less the baked radius on each side.
  const NavMesh mesh =
      slabs({{-20, -10, -1, 20}, {-1, -0.2F, 1, 0.2F}, {-1, 8.4F, 1, 11.6F}, {1, -10, 20, 20}}, {},
            {.agent_radius = 0.4F});
  Play play(mesh);
  const AgentId small = play.send({-6, 0, 0}, {16, 0, 0}, {.radius = 0.4F});
  const AgentId big = play.send({-12, 0, 0}, {10, 0, 0}, {.radius = 1.5F});
  float clearance = max_coordinate;
  play.finish(20, [&] {
    ASSERT_NE(play.agent(small)->polygon, far_door);
    ASSERT_NE(play.agent(big)->polygon, near_door);
    clearance = std::min(clearance, distance_to_walls(mesh, play.at(big)) + 0.4F);
  });
  EXPECT_GT(clearance, 1.45F);
  EXPECT_EQ(count_told(play, EventType::arrived), 2U);
}

TEST(AgentSize, OneThatIsTooWideGoesUpToThePassage) {
  // The second floor is one polygon, which narrows.
  const std::array<Vec3, 4> corners{{{0, 0, 0}, {0, 0, 20}, {20, 0, 10.2F}, {20, 0, 9.8F}}};
  const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  const PolygonDef polygon{.index_count = 4, .ref = 1};
  const TileDef funnel{{}, corners, indices, {&polygon, 1}};
  for (const bool narrows : {false, true}) {
    NavMesh mesh = slabs({{0, 0, 20, 20}, {20, 9.8F, 30, 10.2F}, {30, 0, 50, 20}});
    if (narrows) mesh.change_tiles({&funnel, 1});
    Play play(mesh);
    const AgentId ogre = play.send({3, 0, 6}, {45, 0, 10}, {.radius = 1.2F});
    play.finish(30);
    EXPECT_EQ(play.told(ogre), Told{EventType::nearest}) << narrows;
    EXPECT_LT(apart(play.at(ogre), {20, 0, 10}), 2) << narrows;
    EXPECT_EQ(play.agent(ogre)->cause.reason, Reason::too_wide) << narrows;
  }
}

TEST(AgentSize, OneThatHasGrownInAGapComesOutAndTakesOnlyWideOnes) {
  Play play(slabs({{0, 0, 20, 20},
                   {20, 9.8F, 30, 10.2F},
                   {30, 0, 40, 20},
                   {40, 9.8F, 42, 10.2F},
                   {40, 15, 42, 20},
                   {42, 0, 60, 20}}));
  const AgentId unit = play.add({24, 0, 10}).value();
  play.set_def(unit, {.radius = 1});
  play.move_to(unit, {55, 0, 10});
  play.finish(40,
              [&] { ASSERT_FALSE(std::fabs(play.at(unit).x - 41) < 1 && play.at(unit).z < 15); });
  EXPECT_EQ(play.told(unit), Told{EventType::arrived});
}

TEST(AgentSize, ATallAgentGoesAroundALowCeilingOrSaysThatItCannot) {
  const std::array<Vec3, 4> corners{{{10, 0, 0}, {10, 0, 10}, {14, 0, 10}, {14, 0, 0}}};
  const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  const PolygonDef low{.index_count = 4, .headroom = 2.5F};
  const TileDef lintel{{9}, corners, indices, {&low, 1}};
  NavMesh mesh = slabs({{0, 0, 10, 20}, {14, 0, 24, 20}, {10, 16, 14, 20}});
  ASSERT_TRUE(mesh.change_tiles({&lintel, 1}));
  Play play(mesh);
  const AgentId man = play.send({2, 0, 2}, {22, 0, 4});
  const AgentId ogre = play.send({2, 0, 6}, {22, 0, 4}, {.height = 4});
  play.run(tick);
  EXPECT_LT(play.path(man)->path.length, 21);
  EXPECT_GT(play.path(ogre)->path.length, 30);
  const TileKey around{2};
  ASSERT_TRUE(mesh.change_tiles({}, {&around, 1}));
  play.finish(30);
  EXPECT_EQ(play.told(man), Told{EventType::arrived});
  EXPECT_EQ(play.agent(ogre)->cause.reason, Reason::too_tall);

  // One who is under it already stays there, and can walk out.
  const AgentId giant = play.send({12, 0, 8}, {22, 0, 8}, {.height = 4});
  EXPECT_EQ(play.at(giant), (Vec3{12, 0, 8}));
  play.finish(30);
  EXPECT_EQ(play.told(giant), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
