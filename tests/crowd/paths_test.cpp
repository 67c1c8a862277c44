// Planning, corridors, filters and links.
#include <gtest/gtest.h>

#include <cmath>

#include "support/play.hpp"

namespace throng::test {
namespace {

/// 224 x 224 polygons, with the far corner walled off.
std::vector<std::string> field_with_corner_room(char wall) {
  std::vector<std::string> rows(224, std::string(224, '.'));
  for (std::size_t k = 214; k < 224; ++k) rows[214][k] = rows[k][214] = wall;
  return rows;
}

void expect_all_end_near(Play& play, Vec3 goal, float near) {
  std::vector<AgentId> ids;
  for (const Vec3 start : block({380, 0, 380}, 10, 10, 1.5F)) ids.push_back(play.send(start, goal));
  play.finish(90, [&] { ASSERT_LE(play.stats().search_nodes, 3000U + 48 * 4); });
  for (const AgentId id : ids) {
    EXPECT_EQ(play.told(id), Told{EventType::nearest});
    EXPECT_EQ(play.state(id), AgentState::nearest);
    EXPECT_LT(apart(play.at(id), goal), near);
  }
}

TEST(Paths, A8_AHundredAgentsEndAsNearAnIslandAsTheyCan) {
  Play play(from_rows(field_with_corner_room('#'), 2), {.path_budget = 3000});
  expect_all_end_near(play, {433, 0, 438}, 22);
}

TEST(Paths, AGoalThatOnlyAFilterShutsOffIsAnIslandToo) {
  NavMesh mesh = from_rows(field_with_corner_room('1'), 2);
  for (const PolygonInfo& polygon : mesh.polygons()) {
    if (polygon.area == 1) mesh.set_flags(polygon.ref, 2);
  }
  Play play(mesh, {.path_budget = 3000});
  ASSERT_TRUE(play.set_filter({}, {.exclude = 2}));
  expect_all_end_near(play, {433, 0, 438}, 22);
}

TEST(Paths, A10_NoShortcutEntersACostlyPatch) {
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

TEST(Paths, A15_APathIsPlanningAndThenShrinks) {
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

TEST(Paths, AnAgentWaitsForAllOfAVeryLongCorridor) {
  std::vector<std::string> rows;
  for (int turn = 0; turn < 15; ++turn) {
    rows.emplace_back(40, '.');
    rows.emplace_back(40, '#');
    rows.back()[turn % 2 == 0 ? 39 : 0] = '.';
  }
  Play play(from_rows(rows, 2), {.path_budget = 100});
  const AgentId walker = play.send({1, 0, 1}, {79, 0, 57}, {.max_speed = 12, .acceleration = 40});
  play.run(4 * tick);
  EXPECT_EQ(play.state(walker), AgentState::planning);
  EXPECT_EQ(play.at(walker), (Vec3{1, 0, 1}));
  play.run(4 * tick);
  EXPECT_GT(play.path(walker)->path.corridor.size(), 600U);
  play.finish(130);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(Paths, AgentsWithOneGoalShareOneSearch) {
  Play play(from_rows({"........", "######..", "........"}, 5));
  for (const Vec3 start : block({10, 0, 2.5F}, 10, 3, 1.5F)) play.send(start, {2, 0, 12});
  play.run(tick);
  EXPECT_EQ(play.stats().searches, 1U);
  for (const AgentInfo& agent : play.agents()) EXPECT_EQ(agent.state, AgentState::moving);
}

TEST(Paths, ASharedSearchGivesAboutTheShortestWays) {
  std::vector<std::string> rows(24, std::string(24, '.'));
  for (std::size_t k = 0; k < 24 * 24; k += 7) rows[k / 24][k * 5 % 24] = '#';
  Play play(from_rows(rows, 3), {.path_budget = 100000});
  const Vec3 goal = play.mesh().random_point(1000)->position;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    play.send(play.mesh().random_point(seed)->position, goal, {.radius = 0.1F});
  }
  play.run(tick);
  EXPECT_EQ(play.stats().searches, 1U);
  float shared = 0;
  float alone = 0;
  for (const AgentInfo& agent : play.agents()) {
    shared += play.path(agent.id)->path.length;
    alone += play.mesh().find_path(agent.position, goal)->length;
  }
  EXPECT_LT(shared, 1.02F * alone);
}

TEST(Paths, ARouteFollowsFlagsThatChange) {
  NavMesh mesh = from_rows({".....", ".###.", "....."}, 6);
  Play play(mesh);
  const AgentId walker = play.send({3, 0, 3}, {27, 0, 3});
  play.run(0.5F);
  const PolygonRef gate = mesh.nearest_point({15, 0, 3})->polygon;
  ASSERT_TRUE(mesh.set_flags(gate, 0));
  play.run(tick);
  EXPECT_GT(play.path(walker)->path.length, 35);
  ASSERT_TRUE(mesh.set_flags(gate, 1));
  play.run(0.5F);
  EXPECT_LT(play.path(walker)->path.length, 25);
}

/// Gives a slow agent a goal, then drags the goal in small moves through `points`, so that its
/// corridor follows the same way round. Returns the length that is left to walk a little later.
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

TEST(Paths, ShortcutsStraightenABentCorridor) {
  const NavMesh mesh = from_rows(std::vector<std::string>(8, "........"), 3);
  const std::vector<Vec3> bend{{1, 0, 1}, {22, 0, 1}, {22, 0, 21}};
  EXPECT_NEAR(left_after_dragging(mesh, bend, {.improve_topology = false}), 29, 0.1F);
  EXPECT_GT(left_after_dragging(mesh, bend, {.take_shortcuts = false, .improve_topology = false}),
            35);
}

TEST(Paths, TopologyImprovementFindsTheOtherSideOfAPillar) {
  const NavMesh mesh = from_rows({"...", ".#.", "..."}, 6);
  const std::vector<Vec3> round{{3, 0, 3}, {15, 0, 3.2F}, {15.2F, 0, 15.2F}, {7.2F, 0, 15}};
  EXPECT_LT(left_after_dragging(mesh, round, {.take_shortcuts = false}), 13);
  EXPECT_GT(left_after_dragging(mesh, round, {.take_shortcuts = false, .improve_topology = false}),
            20);
}

TEST(Paths, ALinkIsCrossedWithAnEventAtEachEnd) {
  Play play(slabs({{0, 0, 10, 10}, {12, 0, 22, 10, 5}}, {{.start = {9, 0, 5}, .end = {13, 5, 5}}}));
  const AgentId climber = play.send({1, 0, 1}, {20, 5, 9});
  Vec3 last = play.at(climber);
  play.finish(12, [&] {
    const Vec3 now = play.at(climber);
    EXPECT_LT(std::hypot(apart(last, now), now.y - last.y), 3.6F * tick);
    last = now;
  });
  EXPECT_EQ(play.told(climber),
            (Told{EventType::link_started, EventType::link_ended, EventType::arrived}));
  EXPECT_EQ(play.history[0].link, play.mesh().links()[0].ref);
  EXPECT_EQ(play.at(climber).y, 5);
}

TEST(Paths, AnOrderGivenOnALinkStartsAtItsEnd) {
  Play play(slabs({{0, 0, 10, 10}, {16, 0, 26, 10}}, {{.start = {9, 0, 5}, .end = {17, 0, 5}}}));
  const AgentId walker = play.send({7, 0, 5}, {25, 0, 5});
  play.run(1.5F);
  play.move_to(walker, {2, 0, 2}).value();
  play.finish(15);
  EXPECT_EQ(play.told(walker),
            (Told{EventType::link_started, EventType::replaced, EventType::link_ended,
                  EventType::link_started, EventType::link_ended, EventType::arrived}));
}

}  // namespace
}  // namespace throng::test
