// When a change to a source shows.
#include <gtest/gtest.h>

#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

TEST(Update, ANewSourceShowsAfterOneStepAndARemovalAtOnce) {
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

TEST(Update, SourcesTakeTheirTurnsEvenlyOverTheRefreshPeriod) {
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

}  // namespace
}  // namespace throng::test
