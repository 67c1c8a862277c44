#include "influence/probe.hpp"

#include <hwy/targets.h>

#include "one_layer.hpp"

namespace throng::test {
namespace {

TEST(Probe, ReadsManyPointsAsItReadsEach) {
  constexpr int side = 80;
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (std::size_t z = 0; z < 20; ++z) rows[z][15] = '#';
  OneLayer grid(grid_of(rows));
  for (int index = 0; index < 100; ++index)
    grid.put(cell(index * 7 % 78 / 2 * 2, index * 13 % side));
  const Blend::Term term{grid.layer, 4};
  const influence::Reading reading(influence::Map::of(grid.map), {&term, 1}, {});
  influence::Probe probe(reading);
  // Batches by the wall, over the borders of pages and of the grid, and too wide for an excerpt.
  for (const float spacing : {0.37F, 1.3F, 9.0F}) {
    for (float corner = -3; corner < side; corner += 2.25F) {
      std::array<float, 64> x;
      std::array<float, 64> z;
      std::array<float, 64> values;
      for (std::size_t index = 0; index < x.size(); ++index) {
        x[index] = corner + spacing * static_cast<float>(index % 8);
        const std::size_t row = index / 8;
        z[index] = corner + spacing * static_cast<float>(row);
      }
      probe.at_each({x.data(), z.data(), 60}, 0, probe.moment(1), values.data());
      for (std::size_t index = 0; index < 60; ++index)
        ASSERT_EQ(values[index], probe.at({x[index], z[index]}, 0, probe.moment(1)));
    }
  }
}

TEST(Probe, TheWindowHoldsEveryPointThatIsReadOnEveryInstructionSet) {
  const std::array<float, influence::points_in_a_block> along{1, 1, 1, 1, 1, 1, 1, 20};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(influence::squares_around({along.data(), along.data(), 2}).holds({20, 20}));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace throng::test
