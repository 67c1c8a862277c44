// Work and memory grow no faster than the job.
#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <set>

#include "influence/map.hpp"
#include "influence/one_layer.hpp"
#include "support/dice.hpp"
#include "support/meter.hpp"

namespace throng::test {
namespace {

constexpr float growth_step = 1.0F / 32;

InfluenceMap pillared_grid(std::size_t side, const InfluenceMapDef& def = {}) {
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (std::size_t z = 3; z < side; z += 7) {
    for (std::size_t x = 3; x < side; x += 7) rows[z][x] = '#';
  }
  return grid_of(rows, def);
}

Vec3 any_cell(Dice& dice, std::size_t side) {
  return cell(static_cast<int>(dice.below(side)), static_cast<int>(dice.below(side)));
}

TEST(Growth, ShortLivedSourcesLeaveNoMemoryBehind) {
  for (const bool new_stamps : {true, false}) {
    Meter meter;
    OneLayer grid{pillared_grid(64, {.allocator = meter.hook()}), {.half_life = 1}};
    Dice dice(1);
    std::size_t early = 0;
    for (int step = 1; step <= 5000; ++step) {
      const Stamp stamp =
          new_stamps ? Stamp::disc(dice.between(2, 9), dice.between(1, 10)) : Stamp::cone(8, 1, 5);
      ASSERT_TRUE(grid.map.add_source(
          grid.layer, any_cell(dice, 64), stamp,
          {.motion = {.facing = dice.one_in(2) ? cell(1, 0) : cell(0, 1)}, .duration = 0.2F}));
      ASSERT_TRUE(grid.map.step(growth_step));
      if (step == 500) early = meter.held;
    }
    EXPECT_LT(meter.held, early + early / 4);
    EXPECT_LE(influence::Map::of(grid.map).state().brushes.all().size(), 9U);
  }
}

TEST(Growth, ARovingSourceWithEverNewStampsLeavesNoMemoryBehind) {
  Meter meter;
  OneLayer grid{pillared_grid(64, {.allocator = meter.hook()}), {.refresh = 0}};
  const SourceId source = grid.put({});
  Dice dice(2);
  std::size_t early = 0;
  for (int step = 1; step <= 3000; ++step) {
    if (step % 4 == 0) {
      ASSERT_TRUE(grid.map.set_stamp(source, Stamp::disc(6, dice.between(1, 10))));
    }
    ASSERT_TRUE(grid.map.move_source(source, any_cell(dice, 64), {{1, 0, 0}}));
    ASSERT_TRUE(grid.map.step(growth_step));
    if (step == 500) early = meter.held;
  }
  EXPECT_LT(meter.held, 2 * early) << "its patches come to 8 MB";
}

TEST(Growth, APatrolIsFloodFilledOnItsFirstRoundOnly) {
  OneLayer grid{pillared_grid(64), {.refresh = 0, .predict = 0, .spread = Spread::sight}};
  std::size_t looks = 0;
  grid.map.set_sight_test({[](void* count, Vec3, Vec3) {
                             ++*static_cast<std::size_t*>(count);
                             return true;
                           },
                           &looks});
  const SourceId guard = grid.put(cell(0, 5));
  for (int round = 0; round < 2; ++round) {
    looks = 0;
    for (int x = 0; x < 64; ++x) {
      ASSERT_TRUE(grid.map.move_source(guard, cell(x, 5)));
      ASSERT_TRUE(grid.map.step(growth_step));
    }
    EXPECT_EQ(looks > 0, round == 0);
  }
}

TEST(Growth, AStepOfALayerThatRemembersTouchesOnlyWhatHasChanged) {
  OneLayer grid{InfluenceMap(GridDef{4096, 4096}), {.refresh = 0, .half_life = 20}};
  const influence::Map& map = influence::Map::of(grid.map);
  const influence::Layer& layer = map.layer(grid.layer.index);
  const SourceId source = grid.put(cell(24, 24));
  constexpr int stops = 3000;
  const auto stop_at = [](int stop) { return cell(24 + stop % 80 * 48, 24 + stop / 80 * 48); };
  for (int stop = 1; stop <= stops; ++stop) {
    const std::uint64_t columns = map.ground().additions();
    const double before = map.state().now;
    ASSERT_TRUE(grid.map.move_source(source, stop_at(stop), {{0.2F, 0, 0}}));
    ASSERT_TRUE(grid.map.step(0.25F));
    ASSERT_LE(map.ground().additions() - columns, 9U);
    int written = 0;
    layer.decay_pages.all_pass([&](const influence::DecayPage& page) {
      written += page.written_at >= before ? 1 : 0;
      return true;
    });
    ASSERT_LE(written, stop == 1 ? 3 : 2) << "the page that it left, and the one that it came to";
  }
  // A value of 10 lasts 9.3 half-lives, which are 746 stops. Each holds 9 columns, of 27,000.
  EXPECT_LT(layer.decay_pages.size(), 746U + 80 + 10);
  EXPECT_LT(map.ground().page_count(), 20'000U);
  EXPECT_LT(map.canvas().plane_count(), 12'000U);
  EXPECT_NEAR(grid.at(stop_at(stops - 80)), 5, grain);
  EXPECT_NEAR(grid.at(stop_at(stops - 640)), 10.0F / 256, grain);
}

TEST(Growth, PlanesGoWithTheirSourcesAndLayers) {
  OneLayer grid{InfluenceMap(GridDef{1024, 1024})};
  const influence::Map& map = influence::Map::of(grid.map);
  const LayerId other = grid.map.add_layer().value();
  std::vector<SourceId> sources;
  for (int index = 0; index < 400; ++index) {
    const Vec3 place = cell(8 + index % 20 * 48, 8 + index / 20 * 48);
    sources.push_back(grid.map.add_source(grid.layer, place, rings).value());
    ASSERT_TRUE(grid.map.add_source(other, place, rings));
  }
  grid.map.refresh();
  EXPECT_EQ(map.canvas().plane_count(), influence::slice_count + 800);
  const std::uint64_t made = map.canvas().additions();
  ASSERT_TRUE(grid.map.remove_layer(other));
  grid.map.set_sight_test({});
  EXPECT_EQ(map.canvas().additions(), made) << "the other layer is not stamped again";
  EXPECT_EQ(grid.at(cell(8, 8)), 10);
  for (const SourceId source : sources) ASSERT_TRUE(grid.map.remove_source(source));
  grid.map.refresh();
  EXPECT_EQ(map.canvas().plane_count(), influence::slice_count);
}

TEST(Growth, OnlyTheSourcesThatReachAPlaceAreLookedAt) {
  influence::SourceIndex index(Allocator{});
  constexpr std::uint32_t count = 2000;
  index.resize(count);
  std::vector<std::optional<influence::Window>> windows(count);
  Dice dice(3);
  const auto any_window = [&](std::uint32_t longest) {
    const auto any = [&] { return static_cast<std::int32_t>(dice.below(4000)) - 2000; };
    return influence::Window::around({any(), any()},
                                     static_cast<std::int32_t>(dice.below(longest)));
  };
  for (int change = 0; change < 6000; ++change) {
    const std::uint32_t source = dice.below(count);
    if (dice.one_in(5)) {
      index.remove(source);
      windows[source].reset();
    } else {
      windows[source] = any_window(dice.one_in(20) ? 700 : 30);
      index.note_move(source);
    }
    if (change % 20 != 0) continue;
    index.catch_up([&](std::uint32_t one) { return windows[one]; });
    const influence::Window squares = any_window(40);
    std::multiset<std::uint32_t> found;
    std::multiset<std::uint32_t> expected;
    index.each_in(squares, [&](std::uint32_t one) { found.insert(one); });
    for (std::uint32_t one = 0; one < count; ++one) {
      if (windows[one] && windows[one]->meets(squares)) expected.insert(one);
    }
    ASSERT_EQ(found, expected);
  }
}

TEST(Growth, TwoBlockedCellsFarApartChangeNothingBetweenThem) {
  influence::Terrain terrain(GridDef{1024, 1024}, {});
  for (const influence::Coord at : {influence::Coord{1, 1}, {1000, 1000}, {2, 1}}) {
    terrain.set_blocked(at, true);
  }
  Array<influence::Window> changes(Allocator{});
  terrain.take_changes(changes);
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(changes[0].area() + changes[1].area(), 3U);
  EXPECT_FALSE(terrain.has_changed());
}

TEST(Growth, PaintingANewPageMovesNoOther) {
  OneLayer grid{InfluenceMap(GridDef{1024, 1024})};
  const auto& pages = influence::Map::of(grid.map).layer(grid.layer.index).paint_pages;
  const auto paint = [&](int page, float value) {
    const CellValue painted{cell(page % 32 * 16, page / 32 * 16), value};
    ASSERT_TRUE(grid.map.paint(grid.layer, {&painted, 1}));
  };
  paint(999, 3);
  const influence::PaintPage* first = &pages[pages.first_in({999 % 32, 999 / 32})];
  for (int page = 998; page >= 0; --page) paint(page, 2);
  EXPECT_EQ(&pages[pages.first_in({999 % 32, 999 / 32})], first);
  for (int page = 0; page < 1000; page += 2) paint(page, 0);
  EXPECT_EQ(pages.size(), 500U);
  EXPECT_EQ(grid.map.cells(grid.layer)->size(), 500U);
  EXPECT_EQ(grid.at(cell(16, 0)), 2);
}

TEST(Growth, ALongListOfIgnoredSourcesIsCheckedForRepeats) {
  OneLayer grid;
  ReadOptions options;
  for (int count = 0; count < 100; ++count) options.ignore.push_back(grid.put(cell(9, 9)));
  EXPECT_EQ(grid.map.value(grid.layer, cell(9, 9), options).value(), 0);
  for (const std::size_t repeated : {3U, 70U}) {
    options.ignore.back() = options.ignore[repeated];
    EXPECT_TRUE(refused(grid.map.value(grid.layer, cell(9, 9), options),
                        ErrorCode::invalid_argument, "twice"));
  }
}

TEST(Growth, ManySpacedSpotsAreThoseThatComparingEveryPairGives) {
  OneLayer grid{InfluenceMap(GridDef{64, 64})};
  grid.put(cell(30, 30), Stamp::disc(25, 9));
  const std::vector<Spot> all =
      *grid.map.best_spots(grid.layer, cell(32, 32), 4096, {.walk_distance = 30});
  for (const float spacing : {1.2F, 2.0F, 5.9F, 14.5F}) {
    std::vector<Vec3> expected;
    for (const Spot& spot : all) {
      const auto is_near = [&](Vec3 other) { return length(other - spot.position) < spacing; };
      if (std::ranges::none_of(expected, is_near)) expected.push_back(spot.position);
    }
    const std::vector<Spot> spaced = *grid.map.best_spots(
        grid.layer, cell(32, 32), 4096, {.walk_distance = 30, .spacing = spacing});
    EXPECT_TRUE(std::ranges::equal(spaced, expected, {}, &Spot::position));
  }
}

}  // namespace
}  // namespace throng::test
