// Obstacles, doors and tiles that change, and the host's questions about them.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

DoorId door_on(Play& play, PolygonRef polygon) { return *play.add_door({&polygon, 1}); }

TEST(World, B17_AnObstacleOnTheRouteMakesADetour) {
  Play play(open_field());
  const AgentId walker = play.send({-15, 0, 0}, {15, 0, 0});
  play.run(1);
  play.add_obstacle({.radius = 2}).value();
  EXPECT_LT(play.finish(15, [&] { ASSERT_GT(apart(play.at(walker), {}), 2.55F); }), 9);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(World, B17_ACoveredAgentGetsOutAndCarriesOn) {
  Play play(open_field());
  const AgentId walker = play.send({-15, 0, 0}, {15, 0, 0});
  play.run(2);
  const Vec3 centre = play.at(walker);
  const ObstacleId rock = *play.add_obstacle({.base = centre, .radius = 3});
  play.run(2);
  EXPECT_GT(apart(play.at(walker), centre), 3.55F);
  ASSERT_TRUE(play.remove_obstacle(rock));
  EXPECT_FALSE(play.remove_obstacle(rock));
  play.finish(12);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(World, ATurnedBoxIsWalkedRoundAndOneOverheadIsNot) {
  Play play(open_field());
  play.add_obstacle({.half_x = 6, .half_z = 0.5F, .yaw = pi / 2}).value();
  play.add_obstacle({.base = {0, 3, 20}, .radius = 3}).value();
  const AgentId walker = play.send({-8, 0, 1}, {8, 0, 1});
  const AgentId below = play.send({-8, 0, 20}, {8, 0, 20});
  const float took = play.finish(15, [&] {
    const Vec3 at = play.at(walker);
    ASSERT_GT(
        std::hypot(std::max(std::fabs(at.x) - 0.5F, 0.0F), std::max(std::fabs(at.z) - 6, 0.0F)),
        0.55F);
    ASSERT_EQ(play.at(below).z, 20);
  });
  EXPECT_LT(took, 7.5F);
  EXPECT_EQ(count_told(play, EventType::arrived), 2U);
}

TEST(World, AnObstacleThatPlugsADoorSendsAWalkerToTheOther) {
  Play play(two_doors());
  const ObstacleId cart = *play.add_obstacle({.base = {20, 0, 15}, .radius = 1});
  const AgentId walker = play.send({-20, 0, 0}, {10, 0, 0});
  play.run(1);
  ASSERT_TRUE(play.move_obstacle(cart, {.radius = 1}));
  play.run(1);
  EXPECT_TRUE(heads_through(play, walker, far_door));
  play.finish(15);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(World, B18_ARouteFollowsADoorFarAheadWithinASecond) {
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

TEST(World, B18_NobodyIsLostWhenTheTileUnderThemGoesAndComesBack) {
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

TEST(World, ADoorThatClosesOnAgentsMovesEachToTheNearerSide) {
  Play play(two_doors());
  const AgentId west = *play.add({-0.65F, 0, 0});
  const AgentId east = *play.add({0.65F, 0, 0});
  ASSERT_TRUE(play.set_door_open(door_on(play, near_door), false));
  play.run(0.5F);
  EXPECT_EQ(play.agent(west)->polygon, 1U);
  EXPECT_EQ(play.agent(east)->polygon, 4U);
  EXPECT_LT(apart(play.at(west), {-1, 0, 0}), 0.7F);
  EXPECT_LT(apart(play.at(east), {1, 0, 0}), 0.7F);
}

TEST(World, DoorsBelongToOneCrowdAndMayOverlap) {
  Play play(two_doors());
  const Play other(play.mesh());
  const auto distance = [](const Play& crowd) {
    return crowd.walking_distance({-5, 0, 0}, {5, 0, 0});
  };
  const DoorId both = *play.add_door(std::vector{near_door, far_door});
  const DoorId near = door_on(play, near_door);
  ASSERT_TRUE(play.set_door_open(both, false));
  ASSERT_TRUE(play.set_door_open(near, false));
  ASSERT_TRUE(play.set_door_open(near, false));
  EXPECT_EQ(distance(play).error().code, ErrorCode::not_found);
  EXPECT_NEAR(*distance(other), 10, 0.01F);
  ASSERT_TRUE(play.remove_door(both));
  EXPECT_NEAR(*distance(play), 2 + 2 * std::hypot(4.0F, 9.5F), 0.01F);
  ASSERT_TRUE(play.set_door_open(near, true));
  EXPECT_NEAR(*distance(play), 10, 0.01F);
}

TEST(World, AGoalIsFoundAgainWhenItsTileComesBack) {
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

TEST(World, WhatIsAddedBeforeTheFirstTileStaysWhereItWasPut) {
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

TEST(World, ADoorStaysShutWhenItsTileIsReplaced) {
  NavMesh mesh = two_doors();
  Play play(mesh);
  ASSERT_TRUE(play.set_door_open(door_on(play, near_door), false));
  const TileKey key{1, 0, 0};
  ASSERT_TRUE(mesh.change_tiles({}, {&key, 1}));
  play.run(tick);
  ASSERT_TRUE(put_slab(mesh, 7, {-1, -0.5F, 1, 0.5F}));
  EXPECT_TRUE(play.raycast({-5, 0, 0}, {5, 0, 0})->hit);
  play.run(tick);
  EXPECT_TRUE(play.raycast({-5, 0, 0}, {5, 0, 0})->hit);
  EXPECT_FALSE(mesh.raycast({-5, 0, 0}, {5, 0, 0})->hit);
}

TEST(Questions, PathsAndRaysHonourObstacles) {
  Play play(open_field());
  play.add_obstacle({.radius = 2}).value();
  const RayHit ray = *play.raycast({-10, 0, 0}, {10, 0, 0});
  EXPECT_TRUE(ray.hit);
  EXPECT_NEAR(ray.end.position.x, -2.6F, 0.1F);
  EXPECT_LT(apart(ray.normal, {-1, 0, 0}), 0.3F);
  EXPECT_FALSE(play.raycast({-10, 0, 3}, {10, 0, 3})->hit);
  EXPECT_TRUE(play.raycast({-10, 0, 3}, {10, 0, 3}, {.radius = 1.5F})->hit);

  const Path path = *play.find_path({-10, 0, 0}, {10, 0, 0});
  // Two tangents and an arc.
  EXPECT_NEAR(path.length, 20.68F, 0.25F);
  EXPECT_FALSE(path.partial);
  for (const PathCorner& corner : path.corners) EXPECT_GT(apart(corner.position, {}), 2.55F);
  EXPECT_EQ(*play.walking_distance({-10, 0, 0}, {10, 0, 0}), path.length);
}

TEST(Questions, PathsAndRaysHonourTheWalkersSize) {
  const Play play(
      slabs({{-20, -9, -1, 20}, {-1, -0.2F, 1, 0.2F}, {-1, 8, 1, 12}, {1, -9, 20, 20}}));
  const Vec3 from{-8, 0, 0};
  const Vec3 to{8, 0, 0};
  EXPECT_NEAR(*play.walking_distance(from, to), 16, 0.01F);
  EXPECT_GT(*play.walking_distance(from, to, {.radius = 1.5F}), 23);
  EXPECT_EQ(play.walking_distance(from, to, {.radius = 3}).error().code, ErrorCode::not_found);
  EXPECT_TRUE(play.find_path(from, to, {.radius = 3})->partial);
  EXPECT_FALSE(play.raycast(from, to)->hit);
  EXPECT_TRUE(play.raycast(from, to, {.radius = 1.5F})->hit);
}

TEST(Questions, AgentsAreFoundByShapeMaskFloorAndSight) {
  Play play(slabs({{-20, -20, 2, 20}, {3, -20, 20, 20}, {-20, -20, 20, 20, 5}}));
  const AgentId touching = *play.add({-5.5F, 0, 0});
  const AgentId foe = *play.add({0, 0, 2}, {.collision_layers = 2});
  const AgentId hidden = *play.add({4, 0, 0});
  const AgentId above = *play.add({0, 5, 0});
  const AgentId far = *play.add({-8, 0, 8});
  const auto find = [&](const Volume& volume, const FindOptions& query = {}) {
    std::vector<AgentId> found{far};
    EXPECT_TRUE(play.find_agents(volume, found, query));
    return found;
  };
  // Before any step, and after one.
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(find({.radius = 5}), (std::vector{touching, foe, hidden}));
    EXPECT_EQ(find({.radius = 5}, {.collision_mask = 2}), std::vector{foe});
    EXPECT_EQ(find({.radius = 5}, {.needs_sight = true}), (std::vector{touching, foe}));
    EXPECT_EQ(find({.height = 6, .radius = 1}), std::vector{above});
    EXPECT_EQ(find({.half_x = 12, .half_z = 0.5F, .yaw = pi / 4}), std::vector{far});
    play.run(tick);
  }
  ASSERT_TRUE(play.teleport(far, {0, 0, -2}));
  ASSERT_TRUE(play.remove(foe));
  EXPECT_EQ(find({.radius = 3}), std::vector{far});
}

TEST(Questions, TheChangedAreExactlyThoseWhoDiffer) {
  Play play(two_doors());
  const auto ids = add_all(play, block({-10, 0, 0}, 4, 4, 1.5F), {.turn_speed = 3});
  std::vector<AgentId> found;
  play.run(tick);
  play.find_changed(found);
  EXPECT_EQ(found, ids);
  for (int step = 0; step < 400; ++step) {
    const std::vector<AgentInfo> before(play.agents().begin(), play.agents().end());
    if (step == 10) play.move_to(ids[1], {5, 0, 0}).value();
    EXPECT_TRUE(step != 300 || play.teleport(ids[2], {20, 0, 0}));
    EXPECT_TRUE(step != 320 || play.face(ids[3], {-1, 0, -1}));
    EXPECT_TRUE(step != 370 || play.pause(ids[4]));
    play.run(tick);
    std::vector<AgentId> expected;
    for (const AgentInfo& old : before) {
      const AgentInfo now = *play.agent(old.id);
      if (now.position != old.position || now.facing != old.facing || now.state != old.state) {
        expected.push_back(old.id);
      }
    }
    play.find_changed(found);
    ASSERT_EQ(found, expected) << step;
  }
  EXPECT_TRUE(found.empty());
}

}  // namespace
}  // namespace throng::test
