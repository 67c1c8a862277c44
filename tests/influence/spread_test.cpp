#include "influence/map.hpp"
#include "influence/one_layer.hpp"
#include "nav/cut_mesh.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

/// Two rooms, parted by a wall a fifth of a cell thick with a door from z = 4 to 5.
NavMesh two_rooms() {
  return slabs({{-20, -20, 0.4F, 20}, {0.6F, -20, 20, 20}, {0.4F, 4, 0.6F, 5}});
}

/// A floor, a ramp of steps along its side, and a balcony 4 m above the floor.
NavMesh two_storeys() {
  std::vector<Slab> parts{{-20, -20, 20, 10}, {-20, -20, 20, 10, 4}, {-4, 10, 0, 12}};
  for (int step = 0; step < 8; ++step) {
    const auto x = static_cast<float>(step);
    parts.push_back({x, 10.5F, x + 1, 12, (x + 1) / 2});
  }
  parts.push_back({8, 10, 10, 12, 4});
  return slabs(parts);
}

TEST(Spread, WalkingPassesNoWallButComesAroundThroughADoor) {
  OneLayer rooms{InfluenceMap(two_rooms())};
  rooms.put(cell(-2, -10), Stamp::disc(10, 10));
  EXPECT_NEAR(rooms.at({0.3F, 0, -9.5F}), 8, grain);
  EXPECT_EQ(rooms.at({0.7F, 0, -9.5F}), 0);
  EXPECT_EQ(rooms.at(cell(2, -10)), 0);

  rooms.put(cell(-2, 2), Stamp::disc(10, 10));
  EXPECT_NEAR(rooms.at(cell(-6, 2)), 6, grain);
  EXPECT_GT(rooms.at(cell(2, 2)), 2);
  EXPECT_LT(rooms.at(cell(2, 2)), 5);
}

TEST(Spread, NothingPassesACeiling) {
  for (const Spread spread : {Spread::walking, Spread::straight, Spread::sight}) {
    OneLayer house{InfluenceMap(two_storeys()), {.spread = spread}};
    house.put(cell(0, 0, 4));
    house.put(cell(-10, 0));
    EXPECT_EQ(house.at(cell(1, 0, 4)), 7);
    EXPECT_EQ(house.at(cell(1, 0)), 0);
    EXPECT_EQ(house.at(cell(-9, 0)), 7);
    EXPECT_EQ(house.at(cell(-9, 0, 4)), 0);
  }
}

TEST(Spread, WalkingTakesTheStairs) {
  OneLayer house{InfluenceMap(two_storeys())};
  house.put(cell(-2, 8), Stamp::disc(20, 10));
  EXPECT_GT(house.at(cell(8, 9, 4)), 1);
  EXPECT_LT(house.at(cell(8, 9, 4)), house.at(cell(8, 9)));
  EXPECT_EQ(house.at(cell(-2, 8, 4)), 0);
}

TEST(Spread, StraightIgnoresWalls) {
  OneLayer rooms{InfluenceMap(two_rooms()), {.spread = Spread::straight}};
  rooms.put(cell(-1, -10));
  EXPECT_EQ(rooms.at({0.3F, 0, -9.5F}), 7);
  EXPECT_EQ(rooms.at({0.7F, 0, -9.5F}), 7);
  EXPECT_EQ(rooms.at(cell(2, -10)), 1);
}

TEST(Spread, SightCastsShadowsOnAMeshAndOnAGrid) {
  const std::vector<std::string> rows{".........", ".........", "....#....", ".........",
                                      "........."};
  for (const bool on_mesh : {true, false}) {
    OneLayer yard{on_mesh ? InfluenceMap(from_rows(rows, 1)) : grid_of(rows),
                  {.spread = Spread::sight}};
    yard.put(cell(1, 2), Stamp::disc(9, 5, Falloff::constant));
    EXPECT_EQ(yard.at(cell(3, 2)), 5);
    EXPECT_EQ(yard.at(cell(7, 2)), 0);
    EXPECT_EQ(yard.at(cell(7, 4)), 5);
  }
}

TEST(Spread, TheHostsSightReplacesTheWalls) {
  OneLayer rooms{InfluenceMap(two_rooms()), {.spread = Spread::sight}};
  rooms.put(cell(-1, -10));
  float smoke_from_z = -8;
  const SightTest test{[](void* z, Vec3, Vec3 to) { return to.z < *static_cast<float*>(z); },
                       &smoke_from_z};
  rooms.map.set_sight_test(test);
  EXPECT_EQ(rooms.at(cell(1, -10)), 4);
  EXPECT_EQ(rooms.at(cell(-1, -8)), 0);
  smoke_from_z = 0;
  rooms.map.set_sight_test(test);
  EXPECT_EQ(rooms.at(cell(-1, -8)), 4);
  rooms.map.set_sight_test({});
  EXPECT_EQ(rooms.at(cell(1, -10)), 0);
}

TEST(Spread, APointOnTheFloorsVeryEdgeReadsItsCell) {
  OneLayer field{InfluenceMap(open_field(16))};
  field.put({16, 0, 16});
  EXPECT_EQ(field.at({16, 0, 16}), 10);
  EXPECT_EQ(field.at(cell(16, 15)), 0);
}

TEST(Spread, ItFollowsFlagsAndTiles) {
  NavMesh mesh = two_rooms();
  OneLayer rooms{InfluenceMap(mesh)};
  rooms.put(cell(-1, 4));
  EXPECT_EQ(rooms.at(cell(1, 4)), 4);
  ASSERT_TRUE(mesh.set_flags(3, 0));
  ASSERT_TRUE(rooms.map.step(0));
  EXPECT_EQ(rooms.at(cell(1, 4)), 0);
  ASSERT_TRUE(put_slab(mesh, 2, {0.4F, -20, 0.6F, 20}));
  ASSERT_TRUE(rooms.map.step(0));
  EXPECT_EQ(rooms.at(cell(1, 2)), 4);
}

TEST(Spread, ASourceWaitsForItsFloorToBeStreamedIn) {
  NavMesh mesh = NavMesh::create({}, {}).value();
  OneLayer world{InfluenceMap(mesh)};
  world.put(cell(5000, 7000));
  EXPECT_EQ(world.at(cell(5000, 7000)), 0);
  ASSERT_TRUE(put_slab(mesh, 0, {4900, 6900, 5100, 7100}));
  ASSERT_TRUE(world.map.step(0));
  EXPECT_EQ(world.at(cell(5001, 7000)), 7);
}

TEST(Spread, ItFollowsAGridsBlockedCells) {
  OneLayer lane{InfluenceMap(GridDef{9, 1})};
  lane.put(cell(2, 0));
  ASSERT_TRUE(lane.map.set_blocked(3, 0, true));
  ASSERT_TRUE(lane.map.step(0));
  EXPECT_EQ(lane.at(cell(4, 0)), 0);
  ASSERT_TRUE(lane.map.set_blocked(3, 0, false));
  ASSERT_TRUE(lane.map.step(0));
  EXPECT_EQ(lane.at(cell(4, 0)), 4);
  EXPECT_TRUE(refused(lane.map.set_blocked(9, 0, true), ErrorCode::invalid_argument, "x is 9"));
}

}  // namespace
}  // namespace throng::test
