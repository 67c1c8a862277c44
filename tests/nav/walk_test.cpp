// Raycasts and slides.
#include <gtest/gtest.h>

#include <cmath>

#include "nav/shapes.hpp"
#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

TEST(Walk, TheUnjoinedPartOfABorderIsAWall) {
  const NavMesh mesh = l_shape();
  const RayHit hit = *mesh.raycast({4, 0, 1}, {4, 0, 5});
  EXPECT_TRUE(hit.hit);
  EXPECT_FLOAT_EQ(hit.fraction, 0.25F);
  EXPECT_EQ(hit.normal, (Vec3{0, 0, -1}));
  EXPECT_FALSE(mesh.raycast({9, 0, 1}, {9, 0, 5})->hit);
}

TEST(Walk, ASlideFollowsAWallAndStopsInACorner) {
  const NavMesh mesh = l_shape();
  EXPECT_LT(apart(mesh.slide({1, 0, 1}, {4, 0, 5})->position, {4, 0, 2}), 1e-4);
  EXPECT_LT(apart(mesh.slide({1, 0, 1}, {-3, 0, -9})->position, {0, 0, 0}), 1e-4);
}

TEST(Walk, ASlideStopsAtTheTipOfANeedle) {
  const std::vector<Vec3> corners{{0, 0, 0}, {20, 0, 0.01F}, {20, 0, -0.01F}};
  const std::vector<std::uint32_t> indices{0, 1, 2};
  const PolygonDef polygon{0, 3};
  const TileDef tile{{}, corners, indices, {&polygon, 1}};
  const NavMesh mesh = *NavMesh::create({}, {&tile, 1});
  Vec3 at{0.1F, 0, 0};
  for (int step = 0; step < 30; ++step) at = mesh.slide(at, {at.x - 0.02F, 0, 0})->position;
  EXPECT_NEAR(at.x, 0, 0.002F);
}

TEST(Walk, ASlideNeverGoesFurtherThanAskedOrLeavesTheFloor) {
  const NavMesh mesh = validated(from_rows({"..#..", ".#...", "...#.", "#...."}, 1));
  Vec3 at{0.5F, 0, 0.5F};
  for (int step = 0; step < 5000; ++step) {
    // Whole eighths of a turn, so that many moves pass exactly through vertices and along edges.
    const float angle = static_cast<float>(step * step % 11) * 0.78539816F;
    const Vec3 to{at.x + 0.5F * std::cos(angle), 0, at.z + 0.5F * std::sin(angle)};
    const Vec3 next = mesh.slide(at, to)->position;
    ASSERT_LE(apart(at, next), 0.501F);
    ASSERT_LE(apart(mesh.nearest_point(next)->position, next), 1e-3F);
    at = next;
  }
}

}  // namespace
}  // namespace throng::test
