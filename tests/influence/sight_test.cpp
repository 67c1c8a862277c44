// Line of sight, and sources that have no floor of their own.
#include <array>
#include <cmath>

#include "influence/one_layer.hpp"
#include "support/play.hpp"

namespace throng::test {
namespace {

using Triangles = std::vector<std::array<Vec3, 3>>;

Triangles wall(float x, float z0, float z1, float low, float high) {
  return {{{{x, low, z0}, {x, low, z1}, {x, high, z1}}},
          {{{x, low, z0}, {x, high, z1}, {x, high, z0}}}};
}

/// 30 m square, with a hole from 12 to 18.
NavMesh yard_with_a_hole(float radius = 0.6F) {
  return from_rows({".....", ".....", "..#..", ".....", "....."}, 6, {.agent_radius = radius});
}

TEST(Sight, WithOnlyANavmeshTheWallIsARadiusBeyondTheEdge) {
  const InfluenceMap map(yard_with_a_hole());
  EXPECT_TRUE(*map.sees({2, 0, 12.55F}, {28, 0, 12.55F}));
  EXPECT_FALSE(*map.sees({2, 0, 12.65F}, {28, 0, 12.65F}));
  const InfluenceMap fenced(slabs({{0, 0, 10, 20}, {10.1F, 0, 20, 20}, {10, 18, 10.1F, 20}}));
  EXPECT_FALSE(*fenced.sees({9.8F, 0, 5}, {10.3F, 0, 5}));
}

TEST(Sight, APitIsNoWallAndALowWallHidesOnlyThoseWhoCrouch) {
  NavMesh mesh = yard_with_a_hole();
  OneLayer yard{InfluenceMap(mesh), {.spread = Spread::sight}};
  yard.put(cell(5, 15), Stamp::disc(25, 5, Falloff::constant));
  EXPECT_EQ(yard.at(cell(22, 15)), 0);
  ASSERT_TRUE(mesh.set_occluders(wall(21, 12, 18, 0, 1.4F)));
  yard.map.refresh();
  EXPECT_EQ(yard.at(cell(22, 15)), 5);
  EXPECT_FALSE(*yard.map.sees(cell(5, 15), cell(22, 15), {.eye_height = 1}));
  SpotOptions cover{.target = cell(5, 15), .sight = SightRule::hidden};
  EXPECT_FALSE(yard.map.best_spot(yard.layer, cell(22, 15), cover));
  cover.height = 1;
  EXPECT_EQ(yard.map.best_spot(yard.layer, cell(22, 15), cover)->position, cell(22, 15));
  ASSERT_TRUE(mesh.set_occluders(wall(21, 12, 18, 1.4F, 3), 1));
  yard.map.refresh();
  EXPECT_EQ(yard.at(cell(22, 15)), 0);
  EXPECT_EQ(mesh.info().occluder_count, 4U);
  EXPECT_TRUE(
      refused(mesh.set_occluders(wall(NAN, 0, 1, 0, 1)), ErrorCode::invalid_argument, "occluder"));
}

TEST(Sight, HiddenMeansTheWholeBodyFromEveryWatcher) {
  NavMesh mesh = open_field();
  const OneLayer field{InfluenceMap(mesh)};
  const auto hides = [&](const Triangles& triangles, const std::vector<Vec3>& others = {}) {
    EXPECT_TRUE(mesh.set_occluders(triangles));
    return field.map
        .best_spot(field.layer, cell(1, 0),
                   {.walk_distance = 0,
                    .target = cell(-20, 0),
                    .sight = SightRule::hidden,
                    .watchers = others})
        .ok();
  };
  EXPECT_TRUE(hides(wall(0, -1, 2, 0, 3)));
  EXPECT_FALSE(hides(wall(0, 0.2F, 2, 0, 3))) << "a shoulder shows";
  EXPECT_FALSE(hides(wall(0, -1, 2, 0.8F, 3))) << "the legs show";
  EXPECT_FALSE(hides(wall(0, -1, 2, 0, 1.8F))) << "the top of the head shows";
  EXPECT_TRUE(hides(wall(0, -1, 2, 0, 3), {cell(-20, 5)}));
  EXPECT_FALSE(hides(wall(0, -1, 2, 0, 3), {cell(-20, 5), cell(1, 20)}));
}

TEST(Sight, ASourceInATowerOrInTheAirStampsTheFloorAllRound) {
  for (const Spread spread : {Spread::walking, Spread::straight, Spread::sight}) {
    for (const Vec3 source : {cell(15, 15), cell(15, 15, 12), cell(15, 9, 12)}) {
      OneLayer yard{InfluenceMap(yard_with_a_hole()), {.spread = spread}};
      yard.put(source, Stamp::disc(8, 8));
      EXPECT_EQ(yard.at({source.x - 5, 0, source.z}), 3);
      EXPECT_EQ(yard.at({source.x + 5, 0, source.z}), 3);
      EXPECT_EQ(yard.at({source.x, 0, source.z - 6}), 2);
    }
    OneLayer grid{grid_of({"......#.", "..###.#.", "......#."}), {.spread = spread}};
    grid.put(cell(3, 1), Stamp::disc(5, 8, Falloff::constant));
    EXPECT_EQ(grid.at(cell(0, 1)) + grid.at(cell(5, 1)), 16);
    EXPECT_EQ(grid.at(cell(7, 1)), spread == Spread::straight ? 8 : 0);
  }
}

TEST(Sight, ASourceOnHighSeesOverAWallAndDownFromABalcony) {
  NavMesh mesh = slabs({{0, 0, 30, 10}, {0, 0, 3, 10, 6}});
  ASSERT_TRUE(mesh.set_occluders(wall(10, 0, 10, 0, 3)));
  for (const auto& [source, value] :
       {std::pair{cell(2, 5), 0.0F}, {cell(2, 5, 6), 5.0F}, {cell(6, 5, 9), 5.0F}}) {
    OneLayer yard{InfluenceMap(mesh), {.spread = Spread::sight}};
    yard.put(source, Stamp::disc(25, 5, Falloff::constant));
    EXPECT_EQ(yard.at(cell(20, 5)), value);
  }
}

/// Whether an agent at (2, 5) sees one at (20, 5). Every user of sight has to agree.
bool all_see(Play& crowd) {
  const Vec3 from = cell(2, 5);
  const Vec3 to = cell(20, 5);
  InfluenceMap& map = crowd.influence();
  const LayerId view = map.add_layer({.spread = Spread::sight}).value();
  const AgentId guard = crowd.add(from, {.max_speed = 0}).value();
  const AgentId thief = crowd.add(to).value();
  EXPECT_TRUE(crowd.emit(guard, view, Stamp::disc(25, 5)) && crowd.watch(guard, {.range = 25}) &&
              crowd.engage(guard, thief, {.max_range = 25}));
  crowd.run(0.5F);
  const bool sees = *map.sees(from, to);
  EXPECT_EQ(*map.value(view, to) > 0, sees);
  EXPECT_EQ(
      map.best_spot(view, to, {.walk_distance = 0, .target = from, .sight = SightRule::visible})
          .ok(),
      sees);
  EXPECT_EQ(crowd.state(guard) == AgentState::arrived, sees);
  std::vector<AgentId> found;
  EXPECT_TRUE(crowd.find_noticed(guard, found));
  EXPECT_EQ(found.size(), sees ? 1U : 0U);
  EXPECT_TRUE(crowd.find_agents({.base = from, .radius = 25}, found, {.needs_sight = true}));
  EXPECT_EQ(found.back() == thief, sees);
  EXPECT_TRUE(crowd.remove(guard) && crowd.remove(thief));
  return sees;
}

TEST(Sight, StampsSpotsAndAgentsAgreeAboutDoorsObstaclesAndTheHostsTest) {
  for (const bool has_occluders : {false, true}) {
    NavMesh mesh = slabs({{0, 0, 10, 10}, {10, 4, 11, 7}, {11, 0, 24, 10}});
    ASSERT_TRUE(mesh.set_occluders(has_occluders ? wall(10.5F, 0, 3.4F, 0, 3) : Triangles{}));
    Play crowd(mesh);
    EXPECT_TRUE(all_see(crowd));
    const DoorId door = crowd.add_door(std::array<PolygonRef, 1>{2}).value();
    ASSERT_TRUE(crowd.set_door_open(door, false));
    EXPECT_FALSE(all_see(crowd));
    ASSERT_TRUE(crowd.set_door_open(door, true));
    const ObstacleId crate =
        crowd.add_obstacle({.base = cell(15, 5), .height = 1, .radius = 1}).value();
    EXPECT_TRUE(all_see(crowd));
    ASSERT_TRUE(crowd.move_obstacle(crate, {.base = cell(15, 5), .height = 3, .radius = 1}));
    EXPECT_FALSE(all_see(crowd));
    crowd.influence().set_sight_test({[](void*, Vec3, Vec3) { return true; }});
    EXPECT_TRUE(all_see(crowd));
  }
}

}  // namespace
}  // namespace throng::test
