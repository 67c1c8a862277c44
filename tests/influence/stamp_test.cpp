#include <cmath>

#include "influence/one_layer.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

TEST(Stamps, SquareRingsSumAndAreCapped) {
  OneLayer field{InfluenceMap(open_field())};
  field.put(cell(0, 0));
  const float levels[] = {10, 7, 4, 1, 0};
  for (int ring = 0; ring < 5; ++ring) {
    EXPECT_EQ(field.at(cell(ring, 0)), levels[ring]);
    EXPECT_EQ(field.at(cell(-ring, ring)), levels[ring]);
  }
  field.put(cell(6, 0));
  EXPECT_EQ(field.at(cell(3, 0)), 2);
  field.put(cell(0, 2));
  EXPECT_EQ(field.at(cell(0, 1)), 10);
}

TEST(Stamps, ADiscFallsOffAsAsked) {
  OneLayer grid;
  grid.put(cell(10, 10), Stamp::disc(5, 10));
  grid.put(cell(30, 10), Stamp::disc(5, 10, Falloff::quadratic));
  grid.put(cell(50, 10), Stamp::disc(5, 10, Falloff::constant));
  EXPECT_NEAR(grid.at(cell(12, 10)), 6, grain);
  EXPECT_NEAR(grid.at(cell(32, 10)), 8.4, grain);
  EXPECT_EQ(grid.at(cell(53, 14)), 10);
  EXPECT_EQ(grid.at(cell(54, 14)), 0);
}

TEST(Stamps, LevelsAreSpreadOverAGivenRadius) {
  OneLayer grid;
  grid.put(cell(20, 20), {.levels = {9, 3}, .radius = 9});
  EXPECT_EQ(grid.at(cell(24, 20)), 9);
  EXPECT_EQ(grid.at(cell(25, 20)), 3);
  EXPECT_EQ(grid.at(cell(29, 20)), 3);
  EXPECT_EQ(grid.at(cell(30, 20)), 0);
}

TEST(Stamps, ARingIsHollowAndStrongestOnItsMiddleLine) {
  OneLayer grid;
  grid.put(cell(20, 20), Stamp::ring(4, 8, 6, Falloff::linear));
  EXPECT_EQ(grid.at(cell(23, 20)), 0);
  EXPECT_EQ(grid.at(cell(25, 20)), 3);
  EXPECT_EQ(grid.at(cell(20, 14)), 6);
  EXPECT_EQ(grid.at(cell(29, 20)), 0);
}

TEST(Stamps, AConeFollowsTheFacingAndKeepsItAtRest) {
  OneLayer grid;
  const SourceId guard = grid.put(cell(20, 20), Stamp::cone(8, 0.5F, 5, Falloff::constant),
                                  {.motion = {.facing = {0, 0, -1}}});
  EXPECT_EQ(grid.at(cell(22, 15)), 5);
  EXPECT_EQ(grid.at(cell(24, 15)), 0);
  EXPECT_EQ(grid.at(cell(20, 21)), 0);
  ASSERT_TRUE(grid.map.move_source(guard, cell(20, 20), {.velocity = {-1, 0, 0}}));
  ASSERT_TRUE(grid.map.move_source(guard, cell(20, 20)));
  grid.map.refresh();
  EXPECT_EQ(grid.at(cell(22, 15)), 0);
  EXPECT_EQ(grid.at(cell(14, 20)), 5);
}

TEST(Stamps, NegativeOnesAttractAndAreCappedToo) {
  OneLayer grid;
  grid.put(cell(20, 20), Stamp::disc(4, -30));
  grid.put(cell(25, 20));
  EXPECT_EQ(grid.at(cell(20, 20)), -10);
  EXPECT_EQ(grid.at(cell(23, 20)), -7.5F + 4);
}

TEST(Stamps, AStretchedStampReachesFarthestAheadAndLeastBehind) {
  OneLayer grid;
  Stamp stamp = Stamp::disc(6, 10);
  stamp.stretch = 2;
  grid.put(cell(30, 30), stamp, {.motion = {.velocity = {0, 0, 2}}});
  const auto reach = [&](int dx, int dz) {
    int steps = 0;
    while (grid.at(cell(30 + dx * steps, 30 + dz * steps)) > 0) ++steps;
    return steps;
  };
  EXPECT_EQ(reach(0, 1), 10);
  EXPECT_EQ(reach(1, 0), 6);
  EXPECT_EQ(reach(-1, 0), 6);
  EXPECT_EQ(reach(0, -1), 4);
}

TEST(Stamps, TheLargestSpansManyPages) {
  OneLayer field{InfluenceMap(open_field(200))};
  field.put(cell(0, 0), Stamp::disc(128, 8));
  EXPECT_EQ(field.at(cell(-64, 0)), 4);
  EXPECT_EQ(field.at(cell(0, 112)), 1);
}

TEST(Stamps, CellsFollowTheWorldInCentimetresAndFarFromZero) {
  const float far = 2e6F;
  const NavMesh mesh = slabs({{far - 3330, -3000, far + 3000, 3000}}, {}, {.agent_height = 200});
  OneLayer field{InfluenceMap(mesh)};
  EXPECT_EQ(field.map.cell_size(), 100);
  field.put({far + 10, 0, 50});
  EXPECT_EQ(field.at({far + 95, 0, 50}), 10);
  EXPECT_EQ(field.at({far - 5, 0, 50}), 7);
}

TEST(Stamps, BadOnesAreRefusedByNameAndChangeNothing) {
  OneLayer grid;
  const SourceId source = grid.put(cell(5, 5));
  const std::uint64_t before = grid.map.state_hash();
  const std::pair<Stamp, const char*> cases[] = {
      {Stamp{}, "radius"},
      {Stamp::disc(NAN, 1), "radius"},
      {Stamp::disc(129, 1), "radius"},
      {Stamp::disc(3, 81), "strength"},
      {Stamp::square({1, INFINITY}), "level"},
      {Stamp::square(std::vector<float>(129, 1)), "number of levels"},
      {Stamp::ring(5, 4, 1), "inner_radius"},
      {Stamp::cone(5, 4, 1), "half_angle"},
      {{.radius = 2, .stretch = -1}, "stretch"}};
  for (const auto& [stamp, words] : cases) {
    EXPECT_TRUE(
        refused(grid.map.add_source(grid.layer, {}, stamp), ErrorCode::invalid_argument, words));
    EXPECT_TRUE(refused(grid.map.set_stamp(source, stamp), ErrorCode::invalid_argument, words));
  }
  EXPECT_EQ(grid.map.state_hash(), before);
}

}  // namespace
}  // namespace throng::test
