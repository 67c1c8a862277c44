// Adding and removing tiles.
#include <gtest/gtest.h>

#include <cmath>

#include "nav/shapes.hpp"
#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

TEST(Tiles, TilesComeAndGo) {
  NavMesh mesh = validated(slabs({{0, 0, 10, 10}, {10, 0, 20, 10}, {20, 0, 30, 10}}));
  const TileKey middle{1, 0, 0};
  ASSERT_TRUE(mesh.change_tiles({}, {&middle, 1}));
  expect_valid(mesh);
  EXPECT_TRUE(mesh.find_path({1, 0, 1}, {29, 0, 1})->partial);
  EXPECT_EQ(mesh.info().part_count, 2U);
  EXPECT_EQ(mesh.polygon(2).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(mesh.change_tiles({}, {&middle, 1}).error().code, ErrorCode::not_found);
  expect_valid(mesh);
  ASSERT_TRUE(put_slab(mesh, 1, {10, 6, 20, 10}));
  expect_valid(mesh);
  EXPECT_EQ(mesh.find_path({1, 0, 1}, {29, 0, 1})->corners.size(), 3U);
  EXPECT_EQ(mesh.info().polygon_count, 3U);
}

TEST(Tiles, BadTilesAreRefusedByName) {
  const std::vector<Vec3> dart{{0, 0, 0}, {9, 0, 0}, {1, 0, 1}, {0, 0, 9}};
  EXPECT_EQ(one_polygon(dart, {.index_count = 4}).error().message,
            "tile (0, 0, 0), polygon 0: it is not convex when seen from above");
  EXPECT_EQ(one_polygon({{}, {}, {}}, {.index_count = 4}).error().message,
            "tile (0, 0, 0), polygon 0: a vertex index is 3, but must be from 0 to 2");
  EXPECT_FALSE(one_polygon(dart, {.first_index = 0xffffffff, .index_count = 3}));

  NavMesh mesh = validated(open_field());
  EXPECT_FALSE(put_slab(mesh, 0, {0, 0, NAN, 1}));
  expect_valid(mesh);
  EXPECT_EQ(mesh.info().bounds.high.x, 50);
}

}  // namespace
}  // namespace throng::test
