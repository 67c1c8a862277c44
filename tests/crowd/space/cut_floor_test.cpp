// What follows from obstacles being cut out of a crowd's floor.
#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "support/play.hpp"

namespace throng::test {
namespace {

Volume box_at(float x, float z, float half_x, float half_z) {
  return {.base = {x, 0, z}, .half_x = half_x, .half_z = half_z};
}

NavMesh street() { return slabs({{0, 0, 60, 6}}); }

TEST(CutFloor, AWayThroughAMazeOfHundredsOfTowersIsFoundAndWalked) {
  Play play(slabs({{0, 0, 44, 40}}));
  for (int k = 0; k < 10 * 19; ++k) {
    const int wall = k / 19;
    const int along = k % 19 + wall % 2;
    play.add_obstacle(
        box_at(static_cast<float>(4 * wall + 3), static_cast<float>(2 * along + 1), 1, 1));
  }
  EXPECT_NEAR(play.walking_distance({1, 0, 1}, {43, 0, 1}).value(), 403.1F, 2);
  const AgentId creep = play.send({1, 0, 1}, {43, 0, 1}, {.max_speed = 6});
  EXPECT_LT(play.finish(100), 85);
  EXPECT_EQ(play.told(creep), Told{EventType::arrived});
  play.add_obstacle(box_at(3, 39, 1, 1));
  EXPECT_EQ(play.walking_distance({1, 0, 1}, {43, 0, 1}).error().code, ErrorCode::not_found);
}

TEST(CutFloor, AnAgentWalksUpToABarricadeAndNamesIt) {
  Play play(street());
  const ObstacleId barricade = play.add_obstacle(box_at(40, 3, 0.5F, 4)).value();
  const AgentId walker = play.send({2, 0, 3}, {55, 0, 3});
  const AgentId strict = play.add({2, 0, 5}).value();
  play.move_to(strict, {55, 0, 5}, {.partial = false});
  play.finish(20);
  EXPECT_EQ(play.told(walker), Told{EventType::nearest});
  EXPECT_NEAR(play.at(walker).x, 38.9F, 0.1F);
  EXPECT_EQ(play.agent(walker)->cause.obstacle, barricade);
  EXPECT_EQ(play.told(strict), Told{EventType::blocked});
  EXPECT_EQ(play.at(strict), (Vec3{2, 0, 5}));
}

TEST(CutFloor, AWayThatIsShutForHalfASecondEndsNoOrder) {
  for (const bool partial : {true, false}) {
    Play play(street());
    const AgentId walker = play.add({2, 0, 3}).value();
    play.move_to(walker, {30, 0, 3}, {.partial = partial});
    play.run(2);
    const ObstacleId cart = play.add_obstacle(box_at(play.at(walker).x + 1.7F, 3, 1, 4)).value();
    play.run(0.6F);
    play.remove_obstacle(cart);
    play.finish(20);
    EXPECT_EQ(play.told(walker), Told{EventType::arrived}) << partial;
  }
}

TEST(CutFloor, ThoseUnderANewBuildingDoNotGoIntoTheNookBehindIt) {
  Play play(slabs({{0, 0, 30, 30}}));
  play.add_obstacle(box_at(9, 2, 2, 2));
  play.add_obstacle(box_at(21, 2, 2, 2));
  const AgentId unit = play.add({15, 0, 2.5F}).value();
  play.add_obstacle(box_at(15, 5.5F, 4, 4));
  play.run(tick);
  play.move_to(unit, {15, 0, 25});
  play.finish(20);
  EXPECT_EQ(play.told(unit), Told{EventType::arrived});
}

TEST(CutFloor, NobodyIsMovedThroughAWallToGetOutOfABuilding) {
  Play play(slabs({{0, 0, 30, 10}, {0, 10.5F, 30, 20}, {28, 10, 30, 10.5F}}));
  const AgentId unit = play.add({10, 0, 9.5F}).value();
  play.add_obstacle(box_at(10, 7, 4, 2.7F));
  play.run(tick);
  EXPECT_LE(play.at(unit).z, 10);
  EXPECT_NEAR(std::fabs(play.at(unit).x - 10), 4.6F, 0.3F);
}

TEST(CutFloor, AHostMovedAgentStaysWithinABuildingAndIsChasedToItsWall) {
  Play play(open_field());
  const AgentId keep = play.add({}, {.host_moved = true}).value();
  play.add_obstacle(box_at(0, 0, 3, 3));
  const AgentId raider = play.add({20, 0, 0}).value();
  play.chase(raider, keep);
  play.run(8, [&] { play.set_position(keep, {play.time / 16, 0, 0}); });
  EXPECT_LT(apart(play.at(keep), {0.5F, 0, 0}), 0.01F);
  EXPECT_NEAR(play.at(raider).x, 3.6F, 0.1F);
}

TEST(CutFloor, BuildingBesideThemStopsNoWalkerOrChaserAndWakesNoSleeper) {
  Play play(open_field());
  const AgentId walker = play.send({-40, 0, 0}, {40, 0, 0}, {.max_speed = 3});
  const AgentId chaser = play.add({-48, 0, 0}, {.max_speed = 3}).value();
  play.chase(chaser, walker);
  const AgentId sleeper = play.send({0, 0, 20}, {2, 0, 20});
  play.run(3);
  const Vec3 bed = play.at(sleeper);
  Dice dice(3);
  play.run(10, [&] {
    play.add_obstacle({.base = {dice.between(-45, 45), 0, dice.between(-30, -4)}, .radius = 0.5F});
    for (const AgentId id : {walker, chaser}) {
      ASSERT_EQ(play.state(id), AgentState::moving);
      ASSERT_GT(play.agent(id)->velocity.x, 2.8F);
    }
    ASSERT_EQ(play.state(sleeper), AgentState::arrived);
  });
  EXPECT_EQ(play.at(sleeper), bed);
}

TEST(CutFloor, EveryoneArrivesAndNobodyEntersAnObstacleWhileTheyComeAndGo) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Dice dice(seed);
    const NavMesh mesh = slabs(
        {{0, 0, 30, 40}, {30, 0, 34, 15, 0, 1}, {30, 25, 34, 40}, {34, 0, 60, 40}},
        {{.start = {28, 0, 20}, .end = {36, 0, 20}}}, {.agent_radius = seed % 2 == 0 ? 0.4F : 0});
    Play play(mesh);
    const auto any_point = [&](float low, float high) {
      return Vec3{dice.between(low, high), 0, dice.between(2, 38)};
    };
    for (int k = 0; k < 40; ++k) {
      play.send(any_point(1, 6), any_point(54, 59), {.radius = k % 8 == 0 ? 0.9F : 0.4F});
    }
    play.finish(60, [&] {
      const std::vector<ObstacleId> all = play.obstacles();
      for (const ObstacleId id : all) {
        const Volume barrel = *play.obstacle(id);
        for (const AgentInfo& agent : play.agents()) {
          ASSERT_TRUE(agent.state == AgentState::on_link ||
                      apart(agent.position, barrel.base) > barrel.radius - 0.01F);
        }
      }
      if (all.size() > 12) play.remove_obstacle(all[dice.below(all.size())]);
      if (dice.one_in(4))
        play.add_obstacle({.base = any_point(10, 50), .radius = dice.between(0.3F, 2)});
    });
    for (const AgentInfo& agent : play.agents())
      EXPECT_EQ(agent.state, AgentState::arrived) << seed;
  }
}

TEST(CutFloor, AnObstacleThatIsAddedAndRemovedBetweenStepsChangesNoMovement) {
  std::array<Vec3, 2> ends;
  for (const bool tries : {false, true}) {
    Play play(open_field());
    play.add_obstacle(box_at(0, 0, 1, 8));
    const AgentId walker = play.send({-20, 0, 1}, {20, 0, 0});
    play.run(8, [&] {
      if (tries) play.remove_obstacle(play.add_obstacle(box_at(45, 45, 1, 1)).value());
      ASSERT_TRUE(play.time < 1 || play.stats().searches == 0);
    });
    ends[tries ? 1 : 0] = play.at(walker);
  }
  EXPECT_EQ(ends[0], ends[1]);
}

TEST(CutFloor, TheGapToAGoalWithinABuildingCountsTowardTheStopDistance) {
  for (const float side : {-1.0F, 1.0F}) {
    Play play(open_field());
    play.add_obstacle(box_at(0, 0, 4, 4));
    const AgentId worker = play.add({0, 0, 25 * side}).value();
    play.move_to(worker, {}, {.stop_distance = 7});
    play.finish(20);
    EXPECT_NEAR(play.at(worker).z, 7 * side, 0.1F);
  }
}

TEST(CutFloor, AShortBodyPassesUnderARaisedObstacleAndATallOneDoesNot) {
  Play play(street());
  const ObstacleId beam =
      play.add_obstacle({.base = {20, 1.5F, 3}, .height = 1, .half_x = 1, .half_z = 4}).value();
  const AgentId dog = play.send({2, 0, 1}, {40, 0, 1}, {.height = 1});
  const AgentId man = play.send({2, 0, 5}, {40, 0, 5});
  play.finish(20);
  EXPECT_EQ(play.told(dog), Told{EventType::arrived});
  EXPECT_EQ(play.told(man), Told{EventType::nearest});
  EXPECT_EQ(play.agent(man)->cause.obstacle, beam);
}

TEST(CutFloor, OneThatCreepsIsPlannedAroundAndOneThatHasStoppedIsCutOutWhereItStands) {
  Play play(street());
  const ObstacleId wall = play.add_obstacle(box_at(20, 3, 0.5F, 4)).value();
  const auto reach = [&] { return play.find_path({2, 0, 3}, {55, 0, 3})->end.x; };
  for (const float speed : {0.3F, 5.0F}) {
    play.run(2, [&] {
      const float x = play.obstacle(wall)->base.x + speed * tick;
      play.move_obstacle(wall, box_at(x, 3, 0.5F, 4));
      ASSERT_NEAR(reach(), x - 1.1F, 0.11F);
    });
  }
  play.run(0.5F);
  const AgentId walker = play.send({2, 0, 3}, {55, 0, 3});
  play.finish(20);
  EXPECT_EQ(play.told(walker), Told{EventType::nearest});
  EXPECT_NEAR(reach(), play.obstacle(wall)->base.x - 1.1F, 1e-3F);
}

TEST(CutFloor, ADoorShutsThePiecesOfItsPolygonAlsoAfterItsTileIsReplaced) {
  NavMesh mesh = slabs({{0, 0, 10, 10}, {10, 0, 20, 10}, {20, 0, 30, 10}});
  Play play(mesh);
  const PolygonRef middle = 2;
  const DoorId door = play.add_door({&middle, 1}).value();
  play.set_door_open(door, false);
  play.add_obstacle({.base = {15, 0, 5}, .radius = 1});
  EXPECT_FALSE(play.walking_distance({5, 0, 5}, {25, 0, 5}));
  ASSERT_TRUE(put_slab(mesh, 1, {10, 1, 20, 9}));
  EXPECT_FALSE(play.walking_distance({5, 0, 5}, {25, 0, 5}));
  play.set_door_open(door, true);
  EXPECT_NEAR(play.walking_distance({5, 0, 5}, {25, 0, 5}).value(), 20.26F, 0.06F);
  EXPECT_EQ(play.find_path({5, 0, 5}, {25, 0, 5})->corridor, (std::vector<PolygonRef>{1, 2, 3}));
  EXPECT_EQ(mesh.find_path({5, 0, 5}, {25, 0, 5})->length, 20);
}

TEST(CutFloor, ARollbackIsExactOverObstaclesAndTilesThatCameAndWent) {
  const auto rows_of = [](std::uint32_t size) { return std::vector(size, std::string(size, '.')); };
  for (const bool saves_before_step : {false, true}) {
    NavMesh mesh = from_rows(rows_of(48), 1);
    const std::array<Slab, 2> annexes{{{48, 0, 60, 20}, {48, 20, 60, 48}}};
    for (const int k : {0, 1}) ASSERT_TRUE(put_slab(mesh, k + 9001, annexes[k]));
    Play play(mesh);
    Dice dice(5);
    const auto any_point = [&] { return Vec3{dice.between(1, 59), 0, dice.between(1, 47)}; };
    const auto build = [&] {
      return play.add_obstacle({.base = any_point(), .radius = 1}).value();
    };
    for (int k = 0; k < 30; ++k) play.send(any_point(), any_point());
    play.run(1, build);
    play.remove_obstacle(play.obstacles().front());
    if (!saves_before_step) play.run(tick);
    const std::vector<std::byte> snapshot = play.save();
    const auto go_on = [&] {
      dice = Dice(6);
      play.run(1, build);
      EXPECT_TRUE(put_slab(mesh, 9005, {60, 0, 70, 48}));
      play.run(1);
      const std::uint64_t hash = play.state_hash();
      const TileKey key{9005};
      EXPECT_TRUE(mesh.change_tiles({}, {&key, 1}));
      return hash;
    };
    const std::uint64_t hash = go_on();

    const TileKey second{9002};
    ASSERT_TRUE(mesh.change_tiles({}, {&second, 1}));
    ASSERT_TRUE(put_slab(mesh, 9001, {48, 5, 55, 20}));
    play.run(0.5F, build);
    for (const int k : {0, 1}) ASSERT_TRUE(put_slab(mesh, k + 9001, annexes[k]));
    const RestoreInfo info = play.restore(snapshot).value();
    ASSERT_TRUE(info.exact) << info.note;
    EXPECT_EQ(go_on(), hash);
  }
}

TEST(CutFloor, AStampSpreadsAroundObstaclesAndDoorsAsOnAMapMadeAfresh) {
  const NavMesh mesh = from_rows(std::vector(8, std::string(8, '.')), 6);
  Play play(mesh);
  Dice dice(2);
  const auto any_point = [&] { return Vec3{dice.between(1, 47), 0, dice.between(1, 47)}; };
  const LayerId layer = play.influence().add_layer({.predict = 1}).value();
  for (int k = 0; k < 20; ++k) {
    play.influence().add_source(layer, any_point(), Stamp::disc(6, 8),
                                {.motion = {.velocity = {dice.between(-9, 9), 0, 0}}});
  }
  const PolygonRef polygon = mesh.nearest_point({21, 0, 21})->polygon;
  const DoorId door = play.add_door({&polygon, 1}).value();
  for (int change = 0; change < 25; ++change) {
    play.add_obstacle(
        {.base = any_point(), .half_x = 4, .half_z = 0.3F, .yaw = dice.between(0, 3)});
    if (dice.one_in(3))
      play.remove_obstacle(dice.one_in(2) ? play.obstacles().front() : play.obstacles().back());
    play.set_door_open(door, dice.one_in(2));
    play.run(tick);
    Play afresh(mesh);
    ASSERT_TRUE(afresh.restore(play.save())->exact);
    for (int k = 0; k < 300; ++k) {
      const Vec3 at = any_point();
      const ReadOptions options{.ahead = dice.one_in(2) ? 0.0F : 1.0F};
      ASSERT_EQ(*play.influence().value(layer, at, options),
                *afresh.influence().value(layer, at, options))
          << change;
    }
  }
}

TEST(CutFloor, AStampStopsAtAnObstacleButOneWithinATowerReachesAllAround) {
  for (const Spread spread : {Spread::walking, Spread::sight}) {
    Play play(open_field());
    InfluenceMap& map = play.influence();
    const LayerId layer = map.add_layer({.spread = spread}).value();
    map.add_source(layer, {0.5F, 0, 0.5F}, Stamp::disc(10, 10));
    play.run(tick);
    const float in_the_open = *map.value(layer, {5.5F, 0, 0.5F});
    ASSERT_GT(in_the_open, 0);
    play.add_obstacle(box_at(0.5F, 0.5F, 2, 2));
    play.add_obstacle(box_at(0, 6, 30, 0.2F));
    play.run(tick);
    for (const Vec3 at : {Vec3{5.5F, 0, 0.5F}, {-4.5F, 0, 0.5F}, {0.5F, 0, -4.5F}}) {
      EXPECT_EQ(*map.value(layer, at), in_the_open);
    }
    EXPECT_EQ(*map.value(layer, {0.5F, 0, 7.5F}), 0);
  }
}

}  // namespace
}  // namespace throng::test
