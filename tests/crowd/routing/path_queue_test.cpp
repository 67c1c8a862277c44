// Searches within a budget, shared searches, and goals that cannot be reached.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

/// 224 x 224 polygons, with the far corner walled off.
std::vector<std::string> field_with_corner_room(char wall) {
  std::vector<std::string> rows(224, std::string(224, '.'));
  for (std::size_t k = 214; k < 224; ++k) rows[214][k] = rows[k][214] = wall;
  return rows;
}

/// Lanes of 40 polygons, which wind from the first row to the last.
std::vector<std::string> winding_rows(int turns) {
  std::vector<std::string> rows;
  for (int turn = 0; turn < turns; ++turn) {
    rows.emplace_back(40, '.');
    rows.emplace_back(40, '#');
    rows.back()[turn % 2 == 0 ? 39 : 0] = '.';
  }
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

TEST(PathQueue, AHundredAgentsEndAsNearAnIslandAsTheyCan) {
  Play play(from_rows(field_with_corner_room('#'), 2), {.path_budget = 3000});
  expect_all_end_near(play, {433, 0, 438}, 22);
}

TEST(PathQueue, AGoalThatOnlyAFilterShutsOffIsAnIslandToo) {
  NavMesh mesh = from_rows(field_with_corner_room('1'), 2);
  for (const PolygonInfo& polygon : mesh.polygons()) {
    if (polygon.area == 1) mesh.set_flags(polygon.ref, 2);
  }
  Play play(mesh, {.path_budget = 3000});
  ASSERT_TRUE(play.set_filter({}, {.exclude = 2}));
  expect_all_end_near(play, {433, 0, 438}, 22);
}

TEST(PathQueue, AnAgentThatIsWalledInDoesNotSearchAllTheFloorOutside) {
  Play play(from_rows(std::vector(150, std::string(150, '.')), 2));
  for (const float side : {15.0F, 25.0F}) {
    play.add_obstacle({.base = {side, 0, 20}, .half_x = 0.5F, .half_z = 5});
    play.add_obstacle({.base = {20, 0, side}, .half_x = 5, .half_z = 0.5F});
  }
  const AgentId prisoner = play.send({20, 0, 20}, {280, 0, 20});
  std::uint32_t nodes = 0;
  play.run(0.5F, [&] { nodes += play.stats().search_nodes; });
  EXPECT_LT(nodes, 3000U);
  play.finish(5);
  EXPECT_EQ(play.told(prisoner), Told{EventType::nearest});
  EXPECT_NEAR(play.at(prisoner).x, 23.9F, 0.1F);
}

TEST(PathQueue, AnAgentSetsOffAtOnceAndKeepsItsPaceWhileItsSearchLasts) {
  Play play(from_rows(winding_rows(15), 2), {.path_budget = 5});
  const AgentId walker = play.send({1, 0, 1}, {79, 0, 57});
  play.run(tick);
  EXPECT_EQ(play.state(walker), AgentState::moving);
  EXPECT_EQ(play.path(walker)->status, PathStatus::planning);
  play.run(0.5F);
  play.run(3, [&] {
    ASSERT_EQ(play.stats().planning, 1U);
    ASSERT_GT(play.agent(walker)->velocity.x, 3);
  });
  play.run(1.5F);
  EXPECT_GT(play.path(walker)->path.corridor.size(), 590U);
  EXPECT_EQ(play.told(walker), Told{});
}

TEST(PathQueue, ACoarseRouteIntoADeadEndEndsNoOrder) {
  Play play(from_rows(winding_rows(5), 2), {.path_budget = 1});
  const AgentId walker = play.send({3, 0, 1}, {1, 0, 17}, {.max_speed = 12, .acceleration = 40});
  play.run(3);
  ASSERT_EQ(play.stats().planning, 1U);
  play.finish(60);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(PathQueue, AnOrderThatDependsOnTheWholePathWaitsForIt) {
  for (const MoveOptions& options :
       {MoveOptions{.max_length = 2000}, MoveOptions{.partial = false}}) {
    Play play(from_rows(winding_rows(15), 2), {.path_budget = 100});
    const AgentId walker = *play.add({1, 0, 1}, {.max_speed = 12, .acceleration = 40});
    play.move_to(walker, {79, 0, 57}, options).value();
    play.run(4 * tick);
    EXPECT_EQ(play.state(walker), AgentState::planning);
    EXPECT_EQ(play.at(walker), (Vec3{1, 0, 1}));
    play.run(4 * tick);
    EXPECT_GT(play.path(walker)->path.corridor.size(), 600U);
    play.finish(130);
    EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  }
}

TEST(PathQueue, ABurstOfFarOrdersNeverRaisesTheBudgetAndNobodyStands) {
  Play play(from_rows(winding_rows(40), 2));
  for (std::uint64_t k = 0; k < 300; ++k) {
    play.send(play.mesh().random_point(k)->position, play.mesh().random_point(k + 1000)->position);
  }
  play.run(tick);
  for (const AgentInfo& agent : play.agents()) EXPECT_NE(agent.state, AgentState::planning);
  play.run(0.8F, [&] {
    ASSERT_GT(play.stats().planning, 0U);
    ASSERT_LE(play.stats().search_nodes, 5000U + 48 * 10);
  });
}

TEST(PathQueue, ACrowdFromAllOverTheFloorWithOneGoalSearchesItAboutOnce) {
  std::vector<std::string> rows(80, std::string(80, '.'));
  for (std::size_t k = 0; k < 80 * 80; ++k)
    rows[k / 80][k % 80] = k % 4 == 1 && k / 80 % 4 == 1 ? '#' : '.';
  Play play(from_rows(rows, 4));
  for (std::uint64_t k = 0; k < 400; ++k)
    play.send(play.mesh().random_point(k)->position, {162, 0, 162});
  std::uint32_t nodes = 0;
  play.run(0.5F, [&] { nodes += play.stats().search_nodes; });
  EXPECT_EQ(play.stats().planning, 0U);
  // Each of the 6,000 polygons may have a second node, and each path is charged too.
  EXPECT_LT(nodes, 2 * 6000U + 3000 + 400 * 30);
}

TEST(PathQueue, AShortSearchDoesNotWaitForLongOnes) {
  Play play(from_rows(winding_rows(40), 2), {.path_budget = 200});
  for (int k = 0; k < 20; ++k) {
    const float x = 3 * static_cast<float>(k) + 1;
    play.send({x, 0, 1}, {x, 0, 157});
  }
  play.run(tick);
  const AgentId walker = play.send({71, 0, 81}, {71, 0, 85});
  play.run(tick);
  EXPECT_EQ(play.path(walker)->status, PathStatus::ready);
  EXPECT_EQ(play.stats().planning, 20U);
}

TEST(PathQueue, AChangeElsewhereDoesNotStartASearchAgain) {
  Play play(from_rows(winding_rows(40), 2), {.path_budget = 100});
  const DoorId door = door_on(play, play.mesh().nearest_point({41, 0, 157})->polygon);
  const AgentId walker = play.send({1, 0, 1}, {79, 0, 57});
  bool open = true;
  std::uint32_t searches = 0;
  for (int step = 0; step < 15 && play.path(walker)->status == PathStatus::planning; ++step) {
    play.run(tick);
    searches += play.stats().searches;
    open = !open;
    ASSERT_TRUE(play.set_door_open(door, open));
  }
  EXPECT_EQ(searches, 1U);
  EXPECT_EQ(play.path(walker)->status, PathStatus::ready);
}

TEST(PathQueue, ASearchTowardAnIslandStartsAgainWhenABridgeIsBuilt) {
  std::vector<Slab> floor{{110, 0, 120, 10}, {0, 4, 2, 60}, {0, 60, 120, 62}};
  for (int x = 0; x < 100; x += 2) {
    floor.push_back({static_cast<float>(x), 2, static_cast<float>(x + 2), 4});
  }
  NavMesh mesh = slabs(floor);
  Play play(mesh, {.path_budget = 10});
  const AgentId walker = play.send({1, 0, 30}, {112, 0, 3}, {.max_speed = 12, .acceleration = 40});
  play.run(2 * tick);
  ASSERT_EQ(play.stats().planning, 1U);
  ASSERT_TRUE(put_slab(mesh, 100, {118, 10, 120, 20}));
  play.run(tick);
  ASSERT_TRUE(put_slab(mesh, 101, {118, 20, 120, 60}));
  play.finish(40);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(PathQueue, ASearchEndsThoughChangesKeepMeetingIt) {
  NavMesh mesh = from_rows(winding_rows(120), 2);
  Play play(mesh);
  const PolygonRef beside_goal = mesh.nearest_point({43, 0, 477})->polygon;
  const AgentId walker = play.send({1, 0, 1}, {41, 0, 477});
  std::uint32_t flags = 1;
  play.run(5 * tick, [&] { mesh.set_flags(beside_goal, flags ^= 2); });
  EXPECT_EQ(play.path(walker)->status, PathStatus::ready);
}

TEST(PathQueue, AGoalInALockedClosetCostsNoFloodOfTheFloor) {
  Play play(from_rows(std::vector<std::string>(60, std::string(60, '.')), 2));
  for (const Vec3 wall : {Vec3{3, 0, 1}, Vec3{1, 0, 3}}) {
    play.set_door_open(door_on(play, play.mesh().nearest_point(wall)->polygon), false);
  }
  const AgentId thief = play.send({13, 0, 13}, {1.5F, 0, 1.5F});
  play.run(tick);
  EXPECT_LT(play.stats().search_nodes, 300U);
  play.finish(10);
  EXPECT_EQ(play.told(thief), Told{EventType::nearest});
  EXPECT_LT(apart(play.at(thief), {2, 0, 2}), 0.1F);
}

TEST(PathQueue, AgentsWithOneGoalShareOneSearch) {
  Play play(from_rows({"........", "######..", "........"}, 5));
  for (const Vec3 start : block({10, 0, 2.5F}, 10, 3, 1.5F)) play.send(start, {2, 0, 12});
  play.run(tick);
  EXPECT_EQ(play.stats().searches, 1U);
  EXPECT_EQ(play.stats().planning, 0U);
}

TEST(PathQueue, ASharedSearchGivesAboutTheShortestWays) {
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

}  // namespace
}  // namespace throng::test
