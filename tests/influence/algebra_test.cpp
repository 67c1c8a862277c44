// Formulas of layers, painted cells, and reading them into an array.
#include <cmath>

#include "influence/one_layer.hpp"
#include "support/floors.hpp"
#include "throng/crowd.hpp"

namespace throng::test {
namespace {

/// Three cells in a row, on which `a` is 2, -8 and 0, and `b` is 4, 1 and 0.
struct Algebra : testing::Test {
  Algebra() {
    EXPECT_TRUE(map.paint(a, std::vector<CellValue>{{cell(15, 0), 2}, {cell(16, 0), -8}}));
    EXPECT_TRUE(map.paint(b, std::vector<CellValue>{{cell(15, 0), 4}, {cell(16, 0), 1}}));
  }

  /// Points, grids and spot queries must agree.
  std::vector<float> row(const Blend& blend) const {
    std::vector<float> values = map.sample(blend, {3, 1, {15, 0, 0}}).value();
    for (const Spot& spot : map.best_spots(blend, cell(16, 0), 3, {.walk_distance = 1}).value()) {
      EXPECT_EQ(spot.value, values.at(static_cast<std::size_t>(spot.position.x) - 15));
      EXPECT_EQ(spot.value, map.value(blend, spot.position).value());
    }
    return values;
  }

  InfluenceMap map{GridDef{40, 1}};
  LayerId a = map.add_layer().value();
  LayerId b = map.add_layer().value();
};

using Row = std::vector<float>;

TEST_F(Algebra, EachOperationGivesItsValue) {
  EXPECT_EQ(row(Blend(a).minimum(b)), (Row{2, -8, 0}));
  EXPECT_EQ(row(Blend(a).maximum(Blend(b, 0.25F))), (Row{2, 0.25F, 0}));
  EXPECT_EQ(row(Blend(a).plus(b, -1).absolute()), (Row{2, 9, 0}));
  EXPECT_EQ(row(Blend(a).clamp(-1, 1.5F)), (Row{1.5F, -1, 0}));
  EXPECT_EQ(row(Blend(a).normalise()), (Row{0.25F, -1, 0}));
  EXPECT_EQ(row(Blend(a, 0).normalise()), (Row{0, 0, 0}));
}

TEST_F(Algebra, AnOperandThatIsAFormulaIsWorkedOutFirst) {
  EXPECT_EQ(row(Blend(a).normalise().plus(Blend(b).normalise(), 2)), (Row{2.25F, -0.5F, 0}));
  EXPECT_EQ(row(Blend(a).plus(b).plus(Blend(a).plus(b, -1).absolute(), -1)), (Row{4, -16, 0}));
  EXPECT_EQ(row(Blend(b).times(Blend(a).maximum(Blend(b).clamp(3, 3)), 2, 1)), (Row{28, 7, 0}));
}

TEST_F(Algebra, BadFormulasPaintAndGridsAreRefusedWithTheCause) {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(map.value(Blend(a).clamp(2, 1), {}), invalid, "clamped from 2 to 1"));
  EXPECT_TRUE(
      refused(map.value(Blend(a).with({.op = BlendOp::bracket}), {}), invalid, "not closed"));
  EXPECT_TRUE(
      refused(map.value(Blend(a).minimum(LayerId{}), {}), ErrorCode::stale_handle, "layer"));
  EXPECT_TRUE(refused(map.value(Blend(a).plus(Blend(b).plus(LayerId{})), {}),
                      ErrorCode::stale_handle, "layer"));
  EXPECT_TRUE(refused(map.sample(a, {4096, 4096}), invalid, "width times its depth"));
  const std::uint64_t before = map.state_hash();
  EXPECT_TRUE(refused(map.paint(a, std::vector<CellValue>{{cell(1, 0), 1}, {cell(2, 0), NAN}}),
                      invalid, "painted value"));
  EXPECT_EQ(map.state_hash(), before);
}

TEST_F(Algebra, PaintAddsToStampsAndIsReplacedErasedAndSaved) {
  ASSERT_TRUE(map.add_source(a, cell(16, 0), Stamp::square({3, 3})));
  map.refresh();
  EXPECT_EQ(row(a), (Row{5, -5, 3}));
  ASSERT_TRUE(map.paint(a, std::vector<CellValue>{{cell(15, 0), 30}, {cell(16, 0), 0}}));
  EXPECT_EQ(row(a), (Row{10, 3, 3}));
  for (const bool exact : {true, false}) {
    const std::vector<std::byte> saved = map.save({.exact = exact});
    ASSERT_TRUE(map.clear_paint(a));
    EXPECT_EQ(row(a), (Row{3, 3, 3}));
    EXPECT_EQ(map.restore(saved)->exact, exact);
    EXPECT_EQ(row(a), (Row{10, 3, 3}));
  }
}

TEST(Paint, KeepsToItsFloorAndOutlastsAnObstacle) {
  Crowd crowd(slabs({{0, 0, 20, 20}, {0, 0, 10, 10, 4}}));
  InfluenceMap& map = crowd.influence();
  const LayerId mud = map.add_layer().value();
  ASSERT_TRUE(map.paint(
      mud, std::vector<CellValue>{{cell(9, 5), 2}, {cell(9, 5, 4.5F), 7}, {cell(10, 5, 1), 1}}));
  const ObstacleId crate = crowd.add_obstacle({.base = cell(9, 5), .radius = 1}).value();
  ASSERT_TRUE(crowd.step(0.1F));
  ASSERT_TRUE(crowd.remove_obstacle(crate));
  ASSERT_TRUE(crowd.step(0.1F));
  EXPECT_EQ(map.sample(mud, {2, 1, {9, 0, 5}}).value(), (Row{7, 1}));
  EXPECT_EQ(map.sample(mud, {.width = 2, .depth = 1, .origin = {9, 0, 5}, .at_origin_height = true})
                .value(),
            (Row{2, 1}));
  EXPECT_EQ(
      map.sample(mud, {.width = 2, .depth = 1, .origin = {18, 0, 5}, .spacing = 2, .no_floor = -1})
          .value(),
      (Row{0, -1}));
}

}  // namespace
}  // namespace throng::test
