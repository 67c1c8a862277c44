#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

TEST(Time, ANewSourceShowsAfterOneStepAndARemovalAtOnce) {
  OneLayer grid{InfluenceMap(GridDef{64, 64}), {.refresh = 100}};
  const SourceId source = grid.map.add_source(grid.layer, cell(9, 9), rings).value();
  EXPECT_EQ(grid.at(cell(9, 9)), 0);
  ASSERT_TRUE(grid.map.step(0.01F));
  EXPECT_EQ(grid.at(cell(9, 9)), 10);
  ASSERT_TRUE(grid.map.set_stamp(source, Stamp::square({3})));
  ASSERT_TRUE(grid.map.step(0.01F));
  EXPECT_EQ(grid.at(cell(9, 9)), 3);
  ASSERT_TRUE(grid.map.remove_source(source));
  EXPECT_EQ(grid.at(cell(9, 9)), 0);
}

TEST(Time, SourcesTakeTheirTurnsEvenlyOverTheRefreshPeriod) {
  OneLayer grid{InfluenceMap(GridDef{400, 2}), {.refresh = 1}};
  std::vector<SourceId> sources;
  for (int x = 0; x < 400; ++x) sources.push_back(grid.put(cell(x, 0), Stamp::square({1})));
  for (int x = 0; x < 400; ++x)
    ASSERT_TRUE(grid.map.move_source(sources[std::size_t(x)], cell(x, 1)));
  float moved = 0;
  for (int quarter = 1; quarter <= 4; ++quarter) {
    grid.run(0.25F);
    moved = 0;
    for (int x = 0; x < 400; ++x) moved += grid.at(cell(x, 1));
    EXPECT_NEAR(moved, 100 * quarter, 4);
  }
  EXPECT_EQ(moved, 400);
}

TEST(Time, AMovingSourceIsForeseenAlongItsVelocity) {
  OneLayer grid{InfluenceMap(GridDef{64, 64}), {.refresh = 0}};
  grid.put(cell(10, 20), rings, {.motion = {.velocity = {4, 0, 0}}});
  EXPECT_EQ(grid.at(cell(10, 20)), 10);
  EXPECT_EQ(grid.at(cell(10, 20), 2), 0);
  EXPECT_EQ(grid.at(cell(18, 20), 2), 10);
  EXPECT_EQ(grid.at(cell(22, 20), 60), 10);
}

TEST(Time, NothingIsForeseenBeyondAWall) {
  OneLayer lane{grid_of({"......#........."})};
  lane.put(cell(1, 0), rings, {.motion = {.velocity = {4, 0, 0}}});
  EXPECT_EQ(lane.at(cell(5, 0), 3), 10);
  for (int x = 7; x < 16; ++x) EXPECT_EQ(lane.at(cell(x, 0), 3), 0);
}

TEST(Time, AOneOffStampStartsLaterIsForeseenAndExpires) {
  OneLayer grid;
  const SourceId grenade = grid.put(cell(9, 9), rings, {.delay = 1.5F, .duration = 0.5F});
  EXPECT_EQ(grid.at(cell(9, 9)), 0);
  EXPECT_EQ(grid.at(cell(9, 9), 1), 0);
  EXPECT_EQ(grid.at(cell(9, 9), 1.6F), 10);
  EXPECT_EQ(grid.at(cell(9, 9), 2.5F), 0);
  grid.run(1.47F);
  EXPECT_EQ(grid.at(cell(9, 9)), 0);
  grid.run(0.04F);
  EXPECT_EQ(grid.at(cell(9, 9)), 10);
  grid.run(0.5F);
  EXPECT_EQ(grid.at(cell(9, 9)), 0);
  EXPECT_TRUE(refused(grid.map.source(grenade), ErrorCode::stale_handle, "expired"));
}

TEST(Time, ALayerForgetsHalfInItsHalfLife) {
  OneLayer grid{InfluenceMap(GridDef{64, 64}), {.half_life = 2}};
  ASSERT_TRUE(grid.map.add_source(grid.layer, cell(15, 15), rings, {.duration = 0.001F}));
  grid.run(0.04F);
  EXPECT_EQ(grid.at(cell(16, 16)), 7);
  grid.run(2);
  EXPECT_NEAR(grid.at(cell(16, 16)), 3.5, grain);
  grid.run(2);
  EXPECT_NEAR(grid.at(cell(15, 15)), 2.5, grain);
  grid.run(20);
  EXPECT_EQ(grid.at(cell(15, 15)), 0);
}

TEST(Time, ASourceLeavesAFadingTrailAndDoesNotPileUp) {
  OneLayer grid{InfluenceMap(GridDef{64, 64}), {.refresh = 0, .half_life = 1}};
  const SourceId walker = grid.put(cell(5, 5), Stamp::square({4}));
  grid.run(3);
  EXPECT_EQ(grid.at(cell(5, 5)), 4);
  ASSERT_TRUE(grid.map.move_source(walker, cell(40, 5)));
  grid.run(1);
  EXPECT_NEAR(grid.at(cell(5, 5)), 2, grain);
  EXPECT_EQ(grid.at(cell(40, 5)), 4);
}

}  // namespace
}  // namespace throng::test
