// The origin that a mesh's own coordinates count from.
#include <gtest/gtest.h>

#include <thread>

#include "nav/shared_mesh.hpp"
#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

constexpr Slab far_slab{5000, -10, 5020, 10};

TEST(Origin, TheFirstTilesChooseItAndLaterOnesLeaveIt) {
  NavMesh mesh = NavMesh::create({}, {}).value();
  ASSERT_TRUE(put_slab(mesh, 0, far_slab));
  expect_valid(mesh);
  const Vec3 origin = nav::SharedMesh::of(mesh).origin();
  EXPECT_NEAR(origin.x, 5010, 10);
  ASSERT_TRUE(put_slab(mesh, 0, {0, 0, 10, 10}));
  expect_valid(mesh);
  EXPECT_EQ(nav::SharedMesh::of(mesh).origin(), origin);
}

TEST(Origin, SeveralThreadsMayHoldItThroughTheirOwnHandles) {
  NavMesh mesh = NavMesh::create({}, {}).value();
  const auto hold = [](NavMesh handle) { nav::SharedMesh::to_change(handle).hold_origin(); };
  std::thread first(hold, mesh);
  std::thread second(hold, mesh);
  first.join();
  second.join();
  ASSERT_TRUE(put_slab(mesh, 0, far_slab));
  expect_valid(mesh);
  EXPECT_EQ(nav::SharedMesh::of(mesh).origin(), Vec3{});
  EXPECT_EQ(mesh.nearest_point({5010, 0, 0})->position, (Vec3{5010, 0, 0}));
}

}  // namespace
}  // namespace throng::test
