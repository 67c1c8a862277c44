// Values that fade after their source has gone.
#include <gtest/gtest.h>

#include <cmath>

#include "influence/one_layer.hpp"
#include "support/dice.hpp"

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

TEST(Decay, WhatAWallCutsOffFadesFromItsFullValue) {
  OneLayer grid{grid_of({"........."}), {.half_life = 1}};
  grid.put(cell(3, 0));
  grid.run(5);
  ASSERT_TRUE(grid.map.set_blocked(4, 0, true));
  grid.run(1);
  EXPECT_NEAR(grid.at(cell(5, 0)), 2, grain);
  EXPECT_EQ(grid.at(cell(2, 0)), 7);
}

/// Adds, moves, removes, paints and blocks, on every layer alike.
void change_at_random(InfluenceMap& map, Dice& dice) {
  const auto x = static_cast<int>(dice.below(40));
  const auto z = static_cast<int>(dice.below(40));
  const std::uint32_t kind = dice.below(6);
  const float strength = dice.between(-14, 14);
  const std::vector<SourceId> sources = map.sources();
  const std::uint32_t number = dice.below(12);
  for (const SourceId source : sources) {
    if (map.source(source)->user_data != number) continue;
    if (kind == 0) {
      ASSERT_TRUE(map.remove_source(source));
    } else if (kind < 3) {
      ASSERT_TRUE(map.move_source(source, cell(x, z), {{strength, 0, 1}}));
    }
  }
  const CellValue painted{cell(x, z), strength};
  for (const LayerId layer : map.layers()) {
    if (kind == 3) {
      ASSERT_TRUE(
          map.add_source(layer, cell(x, z), Stamp::disc(7, strength), {.user_data = number}));
    } else if (kind == 4) {
      ASSERT_TRUE(map.paint(layer, {&painted, 1}));
    }
  }
  if (kind == 5) {
    ASSERT_TRUE(
        map.set_blocked(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(z), true));
  }
}

TEST(Decay, EachCellIsTheStrongerOfItsFadedPastAndItsPresent) {
  constexpr float half_life = 0.4F;
  constexpr float dt = 0.1F;
  // Values below four units, of 2,560 in the cap, are dropped.
  constexpr float faintest = 4.0F / 256;
  OneLayer grid{InfluenceMap(GridDef{40, 40}), {.refresh = 0, .half_life = half_life}};
  const LayerId plain = grid.map.add_layer({.refresh = 0}).value();
  std::vector<float> expected(1600);
  Dice dice(1);
  for (int step = 0; step < 300; ++step) {
    for (int change = 0; change < 2; ++change) change_at_random(grid.map, dice);
    ASSERT_TRUE(grid.map.step(dt));
    const std::vector<float> present = *grid.map.sample(plain, {40, 40});
    const std::vector<float> found =
        *grid.map.sample(grid.layer, {.width = 40, .depth = 40, .no_floor = NAN});
    for (std::size_t index = 0; index < expected.size(); ++index) {
      if (std::isnan(found[index])) continue;
      float faded = expected[index] * std::exp2(-dt / half_life);
      if (std::fabs(faded) < faintest) faded = 0;
      const bool is_tie = std::fabs(std::fabs(faded) - std::fabs(present[index])) < grain;
      expected[index] = std::fabs(faded) > std::fabs(present[index]) ? faded : present[index];
      if (is_tie) expected[index] = std::copysign(expected[index], found[index]);
      ASSERT_NEAR(found[index], expected[index], faintest) << step << " " << index;
    }
  }
}

TEST(Decay, AMapThatIsRestoredAtAnyMomentRemembersTheSame) {
  OneLayer kept{InfluenceMap(GridDef{40, 40}), {.half_life = 0.3F}};
  InfluenceMap restored(GridDef{40, 40});
  Dice dice(2);
  for (int step = 0; step < 300; ++step) {
    change_at_random(kept.map, dice);
    if (step % 7 == 0) restored = InfluenceMap(GridDef{40, 40});
    ASSERT_TRUE(restored.restore(kept.map.save())->exact);
    Dice same = dice;
    change_at_random(kept.map, dice);
    change_at_random(restored, same);
    ASSERT_TRUE(kept.map.step(0.1F) && restored.step(0.1F));
    ASSERT_EQ(restored.state_hash(), kept.map.state_hash()) << step;
  }
}

}  // namespace
}  // namespace throng::test
