// Values that fade after their source has gone.
#include <gtest/gtest.h>

#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

TEST(Decay, ALayerForgetsHalfInItsHalfLife) {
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

TEST(Decay, ASourceLeavesAFadingTrailAndDoesNotPileUp) {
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
