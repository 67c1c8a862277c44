#include <hwy/targets.h>

#include <cmath>

#include "base/math.hpp"
#include "influence/map.hpp"
#include "influence/one_layer.hpp"
#include "support/floors.hpp"
#include "support/meter.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

NavMesh pillared_hall() {
  std::vector<std::string> rows(21, std::string(21, '.'));
  for (std::size_t z = 2; z < 21; z += 4) {
    for (std::size_t x = 2; x < 21; x += 4) rows[z][x] = '#';
  }
  return from_rows(rows, 2.9F);
}

/// Many sources of every kind, which walk around circles as a function of the tick.
struct Bustle {
  explicit Bustle(const InfluenceMapDef& def = {}) : map(pillared_hall(), def) {
    const LayerDef layers[] = {{.cap = 100, .refresh = 0},
                               {.cap = 100, .half_life = 1, .spread = Spread::straight},
                               {.cap = 100, .predict = 0, .spread = Spread::sight}};
    for (const LayerDef& layer : layers) {
      const LayerId id = map.add_layer(layer).value();
      for (int count = 0; count < (layer.refresh == 0 ? 900 : 30); ++count) {
        const Stamp stamp = count % 8 != 0 ? rings : Stamp::cone(4, 1, -5);
        sources.push_back(map.add_source(id, {}, stamp).value());
      }
    }
  }

  void play(int from_tick, int to_tick) {
    constexpr int ticks_in_a_lap = 12;
    for (int tick = from_tick; tick < to_tick; ++tick) {
      for (const SourceId source : sources) {
        Random random(source.index);
        const Vec2 centre{5 + 50 * random.next(), 5 + 50 * random.next()};
        const Vec2 arm =
            turn_by(2 * pi * static_cast<float>(tick % ticks_in_a_lap) / ticks_in_a_lap);
        ASSERT_TRUE(map.move_source(source, lift(centre + arm * 2), {lift(right_of(arm) * 2)}));
      }
      ASSERT_TRUE(map.step(0.25F));
    }
  }

  std::vector<float> values() const {
    std::vector<float> all;
    for (const LayerId layer : map.layers()) {
      for (int index = 0; index < 61 * 61; ++index) {
        const auto ahead = static_cast<float>(index % 4);
        all.push_back(map.value(layer, cell(index % 61, index / 61), {ahead}).value());
      }
    }
    return all;
  }

  InfluenceMap map;
  std::vector<SourceId> sources;
};

TEST(State, ThreadsAndInstructionSetsChangeNoBit) {
  Bustle plain;
  plain.play(0, 4);
  const auto expect_same = [&](const InfluenceMapDef& def) {
    Bustle other(def);
    other.play(0, 4);
    EXPECT_EQ(other.map.state_hash(), plain.map.state_hash());
    EXPECT_EQ(other.values(), plain.values());
  };
  for (const std::uint32_t threads : {2U, 3U, 8U}) {
    ThreadPool pool(threads);
    expect_same({.tasks = pool.tasks()});
  }
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    expect_same({});
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(State, ARestoredMapGoesOnAsTheOriginal) {
  Bustle original;
  original.play(0, 5);
  Bustle copy;
  copy.play(7, 9);
  ASSERT_TRUE(copy.map.restore(original.map.save()));
  EXPECT_EQ(copy.values(), original.values());
  original.play(5, 8);
  copy.play(5, 8);
  EXPECT_EQ(copy.map.state_hash(), original.map.state_hash());
  EXPECT_EQ(copy.values(), original.values());
}

TEST(State, AMapThatHasYetToSeeItsFirstFarTileIsSavedAsItIs) {
  NavMesh mesh = NavMesh::create({}, {}).value();
  OneLayer was{InfluenceMap(mesh)};
  const SourceId source = was.put(cell(5010, 3));
  ASSERT_TRUE(put_slab(mesh, 0, {5000, 0, 5020, 20}));
  const std::vector<std::byte> saved = was.map.save();
  const std::uint64_t hash = was.map.state_hash();
  was.run(0.5F);
  for (const bool exact : {true, false}) {
    OneLayer copy{InfluenceMap(mesh, {.cell_size = 2})};
    copy.put(cell(5015, 15));
    ASSERT_EQ(copy.map.restore(saved, {exact})->exact, exact);
    EXPECT_TRUE(!exact || copy.map.state_hash() == hash);
    EXPECT_EQ(copy.map.source(source)->position, cell(5010, 3));
    copy.run(0.5F);
    EXPECT_TRUE(!exact || copy.map.state_hash() == was.map.state_hash());
    EXPECT_EQ(copy.at(cell(5011, 3)), 7);
    EXPECT_EQ(copy.at(cell(5015, 15)), 0);
  }
}

TEST(State, TheDurablePartKeepsEveryKindOfStamp) {
  OneLayer was{grid_of(std::vector<std::string>(24, ".........#..............")),
               {.spread = Spread::sight}};
  was.put(cell(4, 4), Stamp::cone(7, 0.785398F, 9), {.motion = {.facing = {1, 0, 1}}});
  was.put(cell(15, 5), Stamp::ring(2, 4, -6, Falloff::quadratic));
  was.put(cell(15, 15), {.levels = {80, 2.5F}, .radius = 5});
  was.put(cell(4, 15), {.strength = 3, .radius = 3, .stretch = 1}, {.motion = {{0, 0, 2}}});
  OneLayer copy{InfluenceMap(GridDef{24, 24})};
  ASSERT_FALSE(copy.map.restore(was.map.save({.exact = false}))->exact);
  for (const float ahead : {0.0F, 2.0F}) {
    const std::vector<CellValue> cells = *was.map.cells(was.layer, {ahead});
    EXPECT_GT(cells.size(), 150U);
    EXPECT_EQ(copy.map.cells(was.layer, {ahead})->size(), cells.size());
    for (const CellValue& one : cells) ASSERT_EQ(copy.at(one.centre, ahead), one.value);
  }
}

TEST(State, DamagedAndForeignSnapshotsAreRefused) {
  OneLayer grid{grid_of({"..#..", "....."})};
  grid.put(cell(0, 0));
  const std::vector<std::byte> saved = grid.map.save();
  grid.put(cell(4, 0));
  const std::uint64_t before = grid.map.state_hash();
  for (std::size_t size = 0; size < saved.size(); ++size) {
    EXPECT_FALSE(grid.map.restore(std::span(saved).first(size)));
    std::vector<std::byte> flipped = saved;
    flipped[size] ^= std::byte{4};
    EXPECT_FALSE(grid.map.restore(flipped));
  }
  EXPECT_EQ(grid.map.state_hash(), before);
  EXPECT_TRUE(
      refused(InfluenceMap(GridDef{2, 5}).restore(saved), ErrorCode::bad_data, "another floor"));
  const std::vector<std::byte> bare = InfluenceMap(GridDef{5, 2}, {.cell_size = 2}).save();
  EXPECT_TRUE(refused(grid.map.restore(bare), ErrorCode::bad_data, "cell_size of 2"));
}

TEST(State, AWarmStepAllocatesNothingAndNoWorkerEverDoes) {
  Meter meter;
  ThreadPool pool(3);
  {
    Bustle bustle({.tasks = pool.tasks(), .allocator = meter.hook()});
    bustle.play(0, 24);
    const std::size_t warm = meter.calls;
    bustle.play(24, 36);
    EXPECT_EQ(meter.calls, warm);
  }
  EXPECT_EQ(meter.held, 0);
}

TEST(State, MemoryFollowsWhatIsStampedNotTheFloor) {
  Meter meter;
  OneLayer world{InfluenceMap(open_field(20'000), {.allocator = meter.hook()})};
  EXPECT_LT(meter.held, 16 << 10);
  world.put({});
  EXPECT_LT(meter.held, 128 << 10);
  // A moving source in each of many layers fills much memory for each page that has to be cut.
  std::vector<std::pair<LayerId, SourceId>> travellers;
  for (int count = 0; count < 12; ++count) {
    const LayerId layer = world.map.add_layer().value();
    travellers.emplace_back(layer, world.map.add_source(layer, {}, rings).value());
  }
  // Without trimming, the pages that they pass would hold over 400 MB.
  constexpr int stops = 1200;
  for (int stop = 0; stop < stops; ++stop) {
    const Vec3 position = cell(stop % 200 * 32, stop / 200 * 32);
    for (const auto& [layer, source] : travellers) {
      ASSERT_TRUE(world.map.move_source(source, position, {{0.5F, 0, 0}}));
    }
    world.map.refresh();
    for (const auto& [layer, source] : travellers) ASSERT_EQ(*world.map.value(layer, position), 10);
    ASSERT_LT(meter.held, 160 << 20);
  }
  EXPECT_LT(influence::Map::of(world.map).ground().page_count(), 2 * stops) << "each stop cuts 6";
}

TEST(State, StaleHandlesNeverNameAnotherThing) {
  OneLayer grid{InfluenceMap(GridDef{9, 9}), {.name = "red"}};
  const SourceId old = grid.put(cell(4, 4));
  EXPECT_EQ(grid.map.find_layer("red").value(), grid.layer);
  ASSERT_TRUE(grid.map.remove_layer(grid.layer));
  const LayerId blue = grid.map.add_layer({.name = "blue", .cap = 3}).value();
  const SourceId fresh = grid.map.add_source(blue, cell(0, 0), rings, {.user_data = 7}).value();
  grid.map.refresh();
  EXPECT_EQ(grid.map.value(blue, cell(4, 4)).value(), 0);
  EXPECT_EQ(grid.map.value(blue, cell(0, 0)).value(), 3);
  EXPECT_EQ(grid.map.layer(blue)->name, "blue");
  EXPECT_EQ(grid.map.source(fresh)->user_data, 7);
  EXPECT_TRUE(refused(grid.map.move_source(old, {}), ErrorCode::stale_handle, "source"));
  EXPECT_TRUE(refused(grid.map.value(grid.layer, {}), ErrorCode::stale_handle, "layer"));
  EXPECT_TRUE(refused(grid.map.find_layer("red"), ErrorCode::not_found, "\"red\""));
}

TEST(State, BadDefsAreRefusedByName) {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  const std::uint8_t three[3] = {};
  EXPECT_TRUE(refused(InfluenceMap(GridDef{0, 4}).status(), invalid, "width"));
  EXPECT_TRUE(refused(InfluenceMap(GridDef{2, 2, {}, three}).step(1), invalid, "3 bytes"));
  EXPECT_TRUE(
      refused(InfluenceMap(open_field(), {.cell_size = -1}).add_layer(), invalid, "cell_size"));
  OneLayer grid{InfluenceMap(GridDef{9, 9}), {.name = "red"}};
  const std::uint64_t before = grid.map.state_hash();
  EXPECT_TRUE(refused(grid.map.add_layer({.name = "red"}), invalid, "already"));
  EXPECT_TRUE(refused(grid.map.add_layer({.cap = 0}), invalid, "cap"));
  EXPECT_TRUE(refused(grid.map.add_layer({.half_life = NAN}), invalid, "half_life"));
  EXPECT_TRUE(refused(grid.map.add_source(grid.layer, {}, rings, {.delay = -1}), invalid, "delay"));
  EXPECT_TRUE(refused(grid.map.step(NAN), invalid, "dt"));
  EXPECT_EQ(grid.map.state_hash(), before);
}

}  // namespace
}  // namespace throng::test
