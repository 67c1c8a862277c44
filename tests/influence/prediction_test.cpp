// Values at a time ahead.
#include <gtest/gtest.h>

#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

TEST(Prediction, AMovingSourceIsPredictedAlongItsVelocity) {
  OneLayer grid{InfluenceMap(GridDef{64, 64}), {.refresh = 0}};
  grid.put(cell(10, 20), rings, {.motion = {.velocity = {4, 0, 0}}});
  EXPECT_EQ(grid.at(cell(10, 20)), 10);
  EXPECT_EQ(grid.at(cell(10, 20), 2), 0);
  EXPECT_EQ(grid.at(cell(18, 20), 2), 10);
  EXPECT_EQ(grid.at(cell(22, 20), 60), 10);
}

TEST(Prediction, NothingIsPredictedBeyondAWall) {
  OneLayer lane{grid_of({"......#........."})};
  lane.put(cell(1, 0), rings, {.motion = {.velocity = {4, 0, 0}}});
  EXPECT_EQ(lane.at(cell(5, 0), 3), 10);
  for (int x = 7; x < 16; ++x) EXPECT_EQ(lane.at(cell(x, 0), 3), 0);
}

TEST(Prediction, AOneOffStampStartsLaterIsPredictedAndExpires) {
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

}  // namespace
}  // namespace throng::test
