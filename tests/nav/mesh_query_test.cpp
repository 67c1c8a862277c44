// Queries from known polygons, with options that are checked once.
#include "throng/mesh_query.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/floors.hpp"

namespace throng::test {
namespace {

TEST(MeshQuery, AKnownPolygonIsTakenWhereASearchWouldFindAnother) {
  const NavMesh mesh = slabs({{0, 0, 10, 10, 0}, {0, 0, 10, 10, 3}});
  const MeshQuery query = *MeshQuery::create(mesh);
  const MeshPoint upstairs{{5, 1, 5}, 2};
  ASSERT_EQ(mesh.nearest_point(upstairs.position)->polygon, 1U);
  EXPECT_EQ(query.nearest_point(upstairs)->position, (Vec3{5, 3, 5}));
  EXPECT_EQ(query.raycast(upstairs, {15, 0, 5})->end.position, (Vec3{10, 3, 5}));
  EXPECT_EQ(query.slide(upstairs, {15, 0, 7})->position, (Vec3{10, 3, 7}));
  EXPECT_EQ(query.random_point_near(upstairs, 2, 1)->polygon, 2U);
  EXPECT_EQ(query.find_path(upstairs, {{8, 1, 5}, 2})->end, (Vec3{8, 3, 5}));
}

TEST(MeshQuery, APolygonThatDoesNotFitThePointIsPassedOver) {
  const Slab floor{0, 0, 10, 10};
  const Slab beside{10, 0, 20, 10};
  const Slab far_above{0, 0, 10, 10, 30};
  const Slab shut_out{0, 0, 10, 10, 3, 0, 2};
  const Slab removed{0, 0, 10, 10, -3};
  constexpr PolygonRef link = 77;
  NavMesh mesh = slabs({floor, beside, far_above, shut_out, removed},
                       {{.start = {5, 0, 5}, .end = {15, 0, 5}, .ref = link}});
  const MeshQuery query = *MeshQuery::create(mesh, {.filter = {.exclude = 2}});
  const TileKey key{4};
  ASSERT_TRUE(mesh.change_tiles({}, {&key, 1}));
  for (const PolygonRef polygon : std::vector<PolygonRef>{0, 2, 3, 4, 5, link, ~PolygonRef{0}}) {
    const Result<MeshPoint> found = query.nearest_point({{5, 0, 5}, polygon});
    EXPECT_EQ(found->polygon, 1U) << polygon;
    EXPECT_EQ(found->position, (Vec3{5, 0, 5})) << polygon;
  }
  EXPECT_EQ(query.nearest_point({{50, 0, 5}, 1}).error().code, ErrorCode::off_mesh);
  EXPECT_EQ(query.raycast({{NAN, 0, 5}, 1}, {}).error().code, ErrorCode::invalid_argument);
}

TEST(MeshQuery, AWalkThatKeepsItsPolygonEndsWhereOneThatSearchesDoes) {
  const NavMesh mesh = from_rows({"......", ".#..#.", "......", "..#..."}, 3);
  const MeshQuery query = *MeshQuery::create(mesh);
  MeshPoint at = *query.random_point(0);
  for (std::uint64_t seed = 1; seed < 200; ++seed) {
    const Vec3 to = mesh.random_point(seed)->position;
    ASSERT_EQ(query.random_point(seed)->position, to);
    const Vec3 searched = mesh.raycast(at.position, to)->end.position;
    at = query.raycast(at, to)->end;
    ASSERT_LT(apart(at.position, searched), 1e-3F) << seed;
  }
}

TEST(MeshQuery, EveryBadAreaCostIsRefusedByNameHereAndByTheMesh) {
  const NavMesh mesh = open_field();
  for (std::uint32_t area = 0; area < area_count; ++area) {
    for (const float cost : {0.0009F, -1.0F, 1.1e6F, NAN, INFINITY}) {
      QueryOptions options;
      options.filter.area_costs[area] = cost;
      ASSERT_TRUE(MeshQuery::create(mesh, options).error().message.starts_with("an area cost is"));
      ASSERT_TRUE(mesh.raycast({}, {}, options).error().message.starts_with("an area cost is"));
    }
  }
  QueryOptions limits;
  limits.filter.area_costs[0] = 0.001F;
  limits.filter.area_costs[1] = 1e6F;
  EXPECT_TRUE(MeshQuery::create(mesh, limits));
  EXPECT_FALSE(MeshQuery::create(mesh, {.reach = {-1, 1, 1}}));
}

}  // namespace
}  // namespace throng::test
