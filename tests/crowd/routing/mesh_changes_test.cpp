// Agents and their paths when doors, flags and tiles change.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(MeshChanges, ARouteFollowsADoorFarAheadWithinASecond) {
  const std::string hall(60, '.');
  const std::string wall = "." + std::string(58, '#') + ".";
  Play play(from_rows({hall, wall, wall, wall, hall}, 2));
  const PolygonRef polygon = play.mesh().nearest_point({83, 0, 1})->polygon;
  const DoorId door = door_on(play, polygon);
  const AgentId walker = play.send({3, 0, 1}, {117, 0, 1});
  play.run(0.3F);
  EXPECT_TRUE(heads_through(play, walker, polygon));
  for (const bool open : {false, true}) {
    ASSERT_TRUE(play.set_door_open(door, open));
    play.run(1);
    EXPECT_EQ(heads_through(play, walker, polygon), open);
    EXPECT_EQ(play.path(walker)->status, PathStatus::ready);
    EXPECT_FALSE(play.path(walker)->path.partial);
  }
  play.finish(45);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(MeshChanges, NobodyIsLostWhenTheTileUnderThemGoesAndComesBack) {
  const Slab middle{-10, -5, 10, 5};
  NavMesh mesh = slabs({{-30, -5, -10, 5}, middle, {10, -5, 30, 5}});
  Play play(mesh);
  std::vector<AgentId> ids;
  for (const Vec3 start : block({-3, 0, 0}, 3, 3, 1.5F)) {
    ids.push_back(play.send(start, {start.x + 25, 0, start.z}));
  }
  play.run(1);
  const TileKey key{1, 0, 0};
  ASSERT_TRUE(mesh.change_tiles({}, {&key, 1}));
  play.run(1);
  for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::off_mesh);
  ASSERT_TRUE(put_slab(mesh, 1, middle));
  play.run(1);
  for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::moving);
  play.finish(15);
  for (const AgentId id : ids) {
    EXPECT_EQ(play.told(id),
              (Told{EventType::left_mesh, EventType::entered_mesh, EventType::arrived}));
  }
}

TEST(MeshChanges, AGoalIsFoundAgainWhenItsTileComesBack) {
  const Slab last{10, -5, 30, 5};
  // One goal is out of reach of the floor that stays, and the other within it.
  for (const float x : {25.0F, 11.5F}) {
    NavMesh mesh = slabs({{-30, -5, 10, 5}, last});
    Play play(mesh);
    const AgentId walker = play.send({-25, 0, 0}, {x, 0, 0});
    play.run(1);
    const TileKey key{1, 0, 0};
    ASSERT_TRUE(mesh.change_tiles({}, {&key, 1}));
    play.run(1);
    EXPECT_EQ(play.steering(walker)->partial, x == 25);
    EXPECT_EQ(play.path(walker)->path.partial, x == 25);
    ASSERT_TRUE(put_slab(mesh, 1, last));
    play.finish(20);
    EXPECT_EQ(play.told(walker), Told{EventType::arrived});
    EXPECT_NEAR(play.at(walker).x, x, 0.1F);
  }
}

TEST(MeshChanges, WhatIsAddedBeforeTheFirstTileStaysWhereItWasPut) {
  const Slab far{5000, -10, 5020, 10};
  const Vec3 middle{5010, 0, 0};
  NavMesh first = NavMesh::create({}, {}).value();
  Play with_agent(first);
  const AgentId agent = with_agent.add(middle).value();
  NavMesh second = NavMesh::create({}, {}).value();
  Play restored(second);
  ASSERT_TRUE(restored.restore(with_agent.save()));
  NavMesh third = NavMesh::create({}, {}).value();
  Play with_obstacle(third);
  with_obstacle.add_obstacle({.base = middle, .radius = 1}).value();

  for (NavMesh* mesh : {&first, &second, &third}) ASSERT_TRUE(put_slab(*mesh, 0, far));
  for (Play* play : {&with_agent, &restored}) {
    play->run(1);
    EXPECT_EQ(play->state(agent), AgentState::idle);
    EXPECT_LT(apart(play->at(agent), middle), 0.01F);
  }
  EXPECT_TRUE(with_obstacle.raycast({5002, 0, 0}, {5018, 0, 0})->hit);
}

TEST(MeshChanges, ADoorThatNoBetterWayCouldPassStartsNoSearch) {
  Play play(from_rows({"..........", "..######..", "..........", "#########.", "#########."}, 10));
  const DoorId door = door_on(play, play.mesh().nearest_point({95, 0, 45})->polygon);
  for (const Vec3 start : block({35, 0, 5}, 3, 3, 1.5F)) play.send(start, {5, 0, 25});
  play.run(1);
  for (const bool open : {false, true}) {
    ASSERT_TRUE(play.set_door_open(door, open));
    play.run(1.5F, [&] { ASSERT_EQ(play.stats().searches, 0U); });
  }
}

TEST(MeshChanges, AnAgentWalksOnWhileItsNewPathIsSought) {
  const std::string hall(60, '.');
  const std::string wall = "." + std::string(58, '#') + ".";
  Play play(from_rows({hall, wall, hall}, 2), {.path_budget = 10});
  const PolygonRef polygon = play.mesh().nearest_point({83, 0, 1})->polygon;
  const DoorId door = door_on(play, polygon);
  const AgentId walker = play.send({3, 0, 1}, {117, 0, 1});
  play.run(2);
  ASSERT_TRUE(play.set_door_open(door, false));
  play.run(3 * tick, [&] {
    ASSERT_EQ(play.stats().planning, 1U);
    ASSERT_EQ(play.state(walker), AgentState::moving);
    ASSERT_GT(play.speed(walker), 3);
    ASSERT_FALSE(heads_through(play, walker, polygon));
  });
  play.finish(60);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(MeshChanges, APackArrivesOnATileThatIsRebuiltAgainAndAgain) {
  const Slab yard{-20, -10, 20, 10};
  NavMesh mesh = slabs({yard});
  Play play(mesh);
  std::vector<AgentId> ids;
  for (const Vec3 start : block({-12, 0, 0}, 4, 4, 1.5F))
    ids.push_back(play.send(start, {10, 0, 0}));
  int ticks = 0;
  play.finish(20, [&] { ASSERT_TRUE(++ticks % 5 != 0 || put_slab(mesh, 0, yard)); });
  for (const AgentId id : ids) EXPECT_EQ(play.told(id), Told{EventType::arrived});
}

TEST(MeshChanges, ARouteFollowsFlagsThatChange) {
  NavMesh mesh = from_rows({".....", ".###.", "....."}, 6);
  Play play(mesh);
  const AgentId walker = play.send({3, 0, 3}, {27, 0, 3});
  play.run(0.5F);
  const PolygonRef door = mesh.nearest_point({15, 0, 3})->polygon;
  ASSERT_TRUE(mesh.set_flags(door, 0));
  play.run(tick);
  EXPECT_GT(play.path(walker)->path.length, 35);
  ASSERT_TRUE(mesh.set_flags(door, 1));
  play.run(0.5F);
  EXPECT_LT(play.path(walker)->path.length, 25);
}

}  // namespace
}  // namespace throng::test
