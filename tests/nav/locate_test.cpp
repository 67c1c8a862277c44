// Finding the floor near a point, and its height.
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "nav/shapes.hpp"
#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

TEST(Locate, NearestPointPicksTheFloorOfItsOwnStorey) {
  const NavMesh mesh = validated(slabs({{0, 0, 10, 10, 0}, {0, 0, 10, 10, 3}}));
  EXPECT_EQ(mesh.nearest_point({5, 0.5F, 5})->polygon, 1U);
  EXPECT_EQ(mesh.nearest_point({5, 2.5F, 5})->position, (Vec3{5, 3, 5}));
  EXPECT_EQ(mesh.nearest_point({11, 0, 5})->position, (Vec3{10, 0, 5}));
  EXPECT_EQ(mesh.nearest_point({20, 0, 5}).error().code, ErrorCode::off_mesh);
  EXPECT_TRUE(mesh.nearest_point({20, 0, 5}, {.reach = {11, 1, 1}}));
  EXPECT_EQ(mesh.nearest_point({NAN, 0, 5}).error().code, ErrorCode::invalid_argument);
}

TEST(Locate, HeightsComeFromDetailTriangles) {
  const std::vector<Vec3> square{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}};
  std::vector<std::array<Vec3, 3>> pyramid;
  for (std::size_t k = 0; k < 4; ++k)
    pyramid.push_back({square[k], square[(k + 1) % 4], {2, 1, 2}});
  const NavMesh mesh =
      *one_polygon(square, {.index_count = 4, .detail_triangle_count = 4}, pyramid);
  EXPECT_FLOAT_EQ(mesh.nearest_point({2, 0, 2})->position.y, 1);
  EXPECT_FLOAT_EQ(mesh.nearest_point({1, 0, 2})->position.y, 0.5F);
}

}  // namespace
}  // namespace throng::test
