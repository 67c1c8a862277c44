// Spots and safe paths that mind links, bodies, the danger on the way and a casting range.
#include <algorithm>
#include <thread>

#include "influence/one_layer.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

/// Two yards, 4 m apart, with a jump from the first to the second.
NavMesh yards_with_a_jump() {
  return slabs(
      {{0, 0, 10, 10}, {14, 0, 24, 10}},
      {{.start = {9.5F, 0, 5.5F}, .end = {14.5F, 0, 5.5F}, .both_ways = false, .ref = 77}});
}

TEST(Spots, WalksStampsAndSafePathsTakeALinkInItsOwnDirection) {
  OneLayer yards{InfluenceMap(yards_with_a_jump())};
  yards.put(cell(8, 5), Stamp::disc(16, 8));
  EXPECT_EQ(yards.at(cell(16, 5)), 4);
  for (const float exposure_cost : {0.0F, 1e-6F}) {
    const SpotOptions options{
        .target = cell(16, 5), .max_range = 0.1F, .exposure_cost = exposure_cost};
    EXPECT_NEAR(yards.map.best_spot(yards.layer, cell(8, 5), options)->distance, 8, 0.01);
    EXPECT_FALSE(yards.map.best_spot(
        yards.layer, cell(16, 5),
        {.target = cell(8, 5), .max_range = 3, .exposure_cost = exposure_cost}));
  }
  const SafePath path =
      yards.map.safest_path(yards.layer, cell(2, 5), cell(20, 5), {.caution = 0}).value();
  EXPECT_EQ(path.points, (std::vector{cell(2, 5), cell(9, 5), cell(14, 5), cell(20, 5)}));
  EXPECT_EQ(path.links, (std::vector<PolygonRef>{0, 77, 0, 0}));
  EXPECT_FALSE(yards.map.safest_path(yards.layer, cell(20, 5), cell(2, 5)));
  EXPECT_FALSE(yards.map.safest_path(yards.layer, cell(2, 5), cell(20, 5), {.uses_links = false}));
}

TEST(Spots, AStampFollowsALinkThatIsShutAndOpened) {
  NavMesh mesh = yards_with_a_jump();
  OneLayer yards{InfluenceMap(mesh)};
  yards.put(cell(8, 5), Stamp::disc(16, 8));
  for (const std::uint32_t flags : {0U, 1U}) {
    ASSERT_TRUE(mesh.set_flags(77, flags));
    yards.map.refresh();
    EXPECT_EQ(yards.at(cell(16, 5)), 4 * flags);
  }
}

TEST(Spots, ALargeBodyKeepsOutOfNarrowGapsAndOffTheWalls) {
  OneLayer rooms{
      InfluenceMap(slabs({{0, 0, 10, 30}, {10, 4, 12, 5}, {10, 24, 12, 29}, {12, 0, 22, 30}}))};
  const SpotOptions beyond{.walk_distance = 15, .target = cell(17, 4), .max_range = 4};
  SpotOptions large = beyond;
  large.radius = 1.5F;
  EXPECT_TRUE(rooms.map.best_spot(rooms.layer, cell(5, 4), beyond));
  EXPECT_FALSE(rooms.map.best_spot(rooms.layer, cell(5, 4), large));
  for (const Spot& spot :
       rooms.map.best_spots(rooms.layer, cell(5, 14), 200, {.walk_distance = 6, .radius = 1.5F})
           .value()) {
    EXPECT_NEAR(spot.position.x, 5, 4.1);
  }
  EXPECT_NEAR(rooms.map.safest_path(rooms.layer, cell(5, 4), cell(17, 4))->length, 12, 0.1);
  EXPECT_GT(rooms.map.safest_path(rooms.layer, cell(5, 4), cell(17, 4), {.radius = 1.5F})->length,
            40);
}

TEST(Spots, DangerOnTheWayKeepsARetreatOnItsOwnSide) {
  OneLayer lane{InfluenceMap(GridDef{40, 1})};
  lane.put(cell(8, 0), Stamp::square({1, 1, 1, 1, 1, 1, 1, 1, 1, 1}));
  lane.put(cell(20, 0), Stamp::square({9, 9, 9}));
  SpotOptions options{.walk_distance = 20};
  EXPECT_EQ(lane.map.best_spot(lane.layer, cell(16, 0), options)->position, cell(23, 0));
  options.exposure_cost = 0.01F;
  EXPECT_EQ(lane.map.best_spot(lane.layer, cell(16, 0), options)->exposure, 1 + 5 * 9);
  options.exposure_cost = 0.1F;
  EXPECT_EQ(lane.map.best_spot(lane.layer, cell(16, 0), options)->position, cell(16, 0));
  options.danger = lane.map.add_layer().value();
  EXPECT_EQ(lane.map.best_spot(lane.layer, cell(16, 0), options)->position, cell(23, 0));
}

TEST(Spots, ACastNeedsNoWalkAndKeepsToItsRange) {
  OneLayer islands{InfluenceMap(slabs({{0, 0, 10, 10}, {14, 0, 24, 10, 6}}))};
  islands.put(cell(18, 5, 6), Stamp::disc(4, 8));
  const auto best = [&](float range) {
    return islands.map.best_spot(islands.layer, cell(8, 5), {.highest = true, .cast_range = range})
        .value();
  };
  EXPECT_EQ(best(15).position, cell(18, 5, 6));
  EXPECT_EQ(best(15).distance, 10);
  EXPECT_EQ(best(8.2F).position, cell(16, 5, 6));
}

TEST(Spots, CautionWeighsAUnitAtTheCapAsFortyWhateverTheCap) {
  for (const float cap : {1.0F, 200.0F}) {
    // The way around is 10 longer than that through the one dangerous cell.
    OneLayer ring{grid_of({".....", ".###.", ".###.", ".###.", ".###.", "....."}), {.cap = cap}};
    ring.put(cell(2, 0), Stamp::square({cap}));
    EXPECT_EQ(ring.map.safest_path(ring.layer, cell(0, 0), cell(4, 0), {.caution = 0.23F})->length,
              4);
    EXPECT_GT(ring.map.safest_path(ring.layer, cell(0, 0), cell(4, 0), {.caution = 0.27F})->length,
              12);
  }
}

TEST(Spots, QueriesSeeAChangeOfTheFloorAtOnceOnEveryThread) {
  OneLayer lane{InfluenceMap(GridDef{40, 1})};
  for (const std::uint32_t wall : {30U, 20U, 10U}) {
    ASSERT_TRUE(lane.map.set_blocked(wall, 0, true));
    const auto ask = [&] {
      for (int count = 0; count < 50; ++count)
        EXPECT_EQ(lane.map.best_spots(lane.layer, cell(0, 0), 99, {.walk_distance = 50})->size(),
                  wall);
    };
    const std::jthread other(ask);
    ask();
  }
}

}  // namespace
}  // namespace throng::test
