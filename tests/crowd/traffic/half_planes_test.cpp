// Choosing the velocity nearest a wish within bounds.
#include "crowd/traffic/half_planes.hpp"

#include <gtest/gtest.h>

namespace throng::sim {
namespace {

void expect_choice(std::vector<HalfPlane> planes, Vec2 wish, Vec2 expected) {
  const Vec2 chosen = nearest_allowed(planes, 5, wish);
  EXPECT_NEAR(chosen.x, expected.x, 1e-3F);
  EXPECT_NEAR(chosen.z, expected.z, 1e-3F);
}

TEST(HalfPlanes, AnAllowedWishIsKept) { expect_choice({{{1, 0}, -1}}, {2, 1}, {2, 1}); }

TEST(HalfPlanes, TwoBoundsMeetInTheirCorner) {
  expect_choice({{{1, 0}, 1}, {{0, 1}, 2}}, {-3, -3}, {1, 2});
}

TEST(HalfPlanes, TheTopSpeedHolds) { expect_choice({{{1, 0}, 4}}, {0, 5}, {4, 3}); }

TEST(HalfPlanes, AnEarlierBoundWinsOverOneThatContradictsIt) {
  expect_choice({{{-1, 0}, -1}, {{1, 0}, 3}}, {}, {1, 0});
}

}  // namespace
}  // namespace throng::sim
