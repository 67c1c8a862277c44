// Random points on the floor.
#include <gtest/gtest.h>

#include "nav/valid_mesh.hpp"
#include "support/dice.hpp"
#include "support/meter.hpp"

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

TEST(RandomPoint, ACallListsNoPolygons) {
  Meter meter;
  const NavMesh mesh =
      from_rows(std::vector(50, std::string(50, '.')), 1, {.allocator = meter.hook()});
  const std::size_t before = meter.calls;
  std::array<int, 5> in_band{};
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    ++in_band.at(static_cast<std::size_t>(mesh.random_point(seed)->position.z / 10));
  }
  EXPECT_EQ(meter.calls, before);
  for (const int count : in_band) EXPECT_NEAR(count, 1000, 100);
}

TEST(RandomPoint, AFilterFindsItsOnlyPolygonAmongThousands) {
  NavMesh mesh = from_rows(std::vector(50, std::string(50, '.')), 1);
  const QueryOptions marked{.filter = {.include = 2}};
  EXPECT_EQ(mesh.random_point(1, marked).error().code, ErrorCode::not_found);
  for (const PolygonRef ref : {1U, 1025U, 2500U}) {
    ASSERT_TRUE(mesh.set_flags(ref, 3));
    EXPECT_EQ(mesh.random_point(ref, marked)->polygon, ref);
    ASSERT_TRUE(mesh.set_flags(ref, 1));
  }
  EXPECT_EQ(mesh.random_point(1, marked).error().code, ErrorCode::not_found);
}

TEST(RandomPoint, AreasFollowChangesOfTilesAndFlags) {
  constexpr std::uint32_t count = 40;
  NavMesh mesh = NavMesh::create({}, {}).value();
  std::array<Slab, count> floors{};
  Dice dice(1);
  for (int change = 0; change < 400; ++change) {
    const std::uint32_t index = dice.below(count);
    const TileKey key{static_cast<std::int32_t>(index), 0, 0};
    Slab& slab = floors[index];
    if (slab.z1 > 0 && dice.one_in(3)) {
      ASSERT_TRUE(mesh.change_tiles({}, {&key, 1}));
      slab = {};
    } else if (slab.z1 > 0 && dice.one_in(2)) {
      ASSERT_TRUE(mesh.set_flags(index + 1, slab.flags = dice.below(8)));
    } else {
      const auto x = static_cast<float>(2 * index);
      slab = {x, 0, x + 1, static_cast<float>(1 + dice.below(9)), 0, 0, 1 + dice.below(7)};
      ASSERT_TRUE(put_slab(mesh, key.x, slab));
    }
    const Filter filter{.include = 1 + dice.below(7), .exclude = 4 * dice.below(2)};
    const nav::Mesh& own = nav::SharedMesh::of(mesh);
    double total = 0;
    own.each_poly([&](nav::PolyIndex poly) {
      const Slab& one = floors[own.detail(poly).ref - 1];
      if ((one.flags & filter.include) == 0 || (one.flags & filter.exclude) != 0) return;
      EXPECT_EQ(own.areas().find(own, filter, total), poly);
      total += one.z1;
      EXPECT_EQ(own.areas().find(own, filter, total - 0.01), poly);
    });
    ASSERT_EQ(own.areas().total(filter), total);
  }
}

}  // namespace
}  // namespace throng::test
