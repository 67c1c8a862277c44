// Random points on the floor.
#include <gtest/gtest.h>

#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

TEST(RandomPoint, RandomPointsAreEvenAndRepeatable) {
  const NavMesh mesh = validated(slabs({{0, 0, 30, 10}, {40, 0, 50, 10}}));
  int on_small = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    on_small += mesh.random_point(seed)->polygon == 2 ? 1 : 0;
    const MeshPoint near = *mesh.random_point_near({29, 0, 5}, 15, seed);
    ASSERT_EQ(near.polygon, 1U);
    ASSERT_LE(apart(near.position, {29, 0, 5}), 15);
  }
  EXPECT_NEAR(on_small, 500, 70);
  EXPECT_EQ(mesh.random_point(7)->position, mesh.random_point(7)->position);
}

}  // namespace
}  // namespace throng::test
