#include <gtest/gtest.h>

#include <cmath>

#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

NavMesh l_shape() { return validated(slabs({{0, 0, 10, 2}, {8, 2, 10, 10}})); }

Result<NavMesh> one_polygon(std::vector<Vec3> vertices, PolygonDef polygon,
                            std::vector<std::array<Vec3, 3>> detail = {}) {
  const std::vector<std::uint32_t> indices{0, 1, 2, 3};
  const TileDef tile{{}, vertices, indices, {&polygon, 1}, detail};
  Result<NavMesh> mesh = NavMesh::create({}, {&tile, 1});
  if (mesh) expect_valid(*mesh);
  return mesh;
}

TEST(NavMesh, NearestPointPicksTheFloorOfItsOwnStorey) {
  const NavMesh mesh = validated(slabs({{0, 0, 10, 10, 0}, {0, 0, 10, 10, 3}}));
  EXPECT_EQ(mesh.nearest_point({5, 0.5F, 5})->polygon, 1U);
  EXPECT_EQ(mesh.nearest_point({5, 2.5F, 5})->position, (Vec3{5, 3, 5}));
  EXPECT_EQ(mesh.nearest_point({11, 0, 5})->position, (Vec3{10, 0, 5}));
  EXPECT_EQ(mesh.nearest_point({20, 0, 5}).error().code, ErrorCode::off_mesh);
  EXPECT_TRUE(mesh.nearest_point({20, 0, 5}, {.reach = {11, 1, 1}}));
  EXPECT_EQ(mesh.nearest_point({NAN, 0, 5}).error().code, ErrorCode::invalid_argument);
}

TEST(NavMesh, HeightsComeFromDetailTriangles) {
  const std::vector<Vec3> square{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}};
  std::vector<std::array<Vec3, 3>> pyramid;
  for (std::size_t k = 0; k < 4; ++k)
    pyramid.push_back({square[k], square[(k + 1) % 4], {2, 1, 2}});
  const NavMesh mesh =
      *one_polygon(square, {.index_count = 4, .detail_triangle_count = 4}, pyramid);
  EXPECT_FLOAT_EQ(mesh.nearest_point({2, 0, 2})->position.y, 1);
  EXPECT_FLOAT_EQ(mesh.nearest_point({1, 0, 2})->position.y, 0.5F);
}

TEST(NavMesh, APathBendsAtTheInnerCorner) {
  const Path path = *l_shape().find_path({1, 0, 1}, {9, 0, 9});
  ASSERT_EQ(path.corners.size(), 2U);
  EXPECT_EQ(path.corners[0].position, (Vec3{8, 0, 2}));
  EXPECT_EQ(path.corridor, (std::vector<PolygonRef>{1, 2}));
  EXPECT_NEAR(path.length, 2 * std::sqrt(50.0F), 1e-4);
  EXPECT_FALSE(path.partial);
}

TEST(NavMesh, PathsAcrossManySmallPolygonsAreStraight) {
  const NavMesh mesh = validated(from_rows(std::vector<std::string>(20, std::string(20, '.')), 2));
  for (std::uint64_t seed = 0; seed < 200; seed += 2) {
    const Vec3 from = mesh.random_point(seed)->position;
    const Vec3 to = mesh.random_point(seed + 1)->position;
    EXPECT_NEAR(mesh.find_path(from, to)->length, apart(from, to), 0.01) << seed;
  }
}

TEST(NavMesh, NoPathWindsRoundAFanOfSlivers) {
  // Triangles round one vertex, with one left out, so that some ways lead right round the vertex.
  constexpr std::uint32_t count = 24;
  std::vector<Vec3> vertices{{0, 0, 0}};
  std::vector<std::uint32_t> indices;
  std::vector<PolygonDef> polygons;
  for (std::uint32_t k = 0; k < count; ++k) {
    const float angle = static_cast<float>(k) * 6.2831853F / count;
    for (const float radius : {10.0F, 20.0F}) {
      vertices.push_back({radius * std::cos(angle), 0, radius * std::sin(angle)});
    }
    const std::uint32_t inner = 1 + 2 * k;
    const std::uint32_t next = 1 + 2 * ((k + 1) % count);
    polygons.push_back({static_cast<std::uint32_t>(indices.size()), 3});
    indices.insert(indices.end(), {0, inner, next});
    if (k % 6 == 0) continue;
    polygons.push_back({static_cast<std::uint32_t>(indices.size()), 4});
    indices.insert(indices.end(), {inner, inner + 1, next + 1, next});
  }
  const TileDef tile{{}, vertices, indices, polygons};
  const NavMesh mesh = *NavMesh::create({}, {&tile, 1});
  expect_valid(mesh);
  for (std::uint64_t seed = 0; seed < 1000; seed += 2) {
    const Vec3 a = mesh.random_point(seed)->position;
    const Vec3 b = mesh.random_point(seed + 1)->position;
    const float there = mesh.find_path(a, b)->length;
    ASSERT_NEAR(there, mesh.find_path(b, a)->length, 0.05F * there) << seed;
  }
}

TEST(NavMesh, APathWeighsAreasAndObeysFlags) {
  NavMesh mesh = validated(from_rows({"...", ".1.", "..."}, 10));
  QueryOptions costly;
  costly.filter.area_costs[1] = 100;
  const float round_the_middle = 10 + 2 * std::sqrt(50.0F);
  EXPECT_NEAR(mesh.find_path({5, 0, 15}, {25, 0, 15})->length, 20, 1e-3);
  EXPECT_NEAR(mesh.find_path({5, 0, 15}, {25, 0, 15}, costly)->length, round_the_middle, 1e-3);
  ASSERT_TRUE(mesh.set_flags(mesh.nearest_point({15, 0, 15})->polygon, 3));
  EXPECT_NEAR(mesh.find_path({5, 0, 15}, {25, 0, 15}, {.filter = {.exclude = 2}})->length,
              round_the_middle, 1e-3);
}

TEST(NavMesh, APathToAnIslandEndsAsNearAsItCan) {
  const Path path =
      *validated(slabs({{0, 0, 10, 10}, {20, 0, 30, 10}})).find_path({1, 0, 1}, {25, 0, 7});
  EXPECT_TRUE(path.partial);
  EXPECT_EQ(path.end, (Vec3{10, 0, 7}));
}

TEST(NavMesh, AOneWayLinkIsTakenOneWayOnly) {
  const NavMesh mesh =
      validated(slabs({{0, 0, 10, 10, 4}, {14, 0, 24, 10}},
                      {{.start = {9, 4, 5}, .end = {15, 0, 5}, .both_ways = false}}));
  const Path down = *mesh.find_path({1, 4, 5}, {20, 0, 5});
  ASSERT_EQ(down.corners.size(), 3U);
  EXPECT_EQ(down.corners[0].link, mesh.links().at(0).ref);
  EXPECT_EQ(down.corners[1].position, (Vec3{15, 0, 5}));
  EXPECT_TRUE(mesh.find_path({20, 0, 5}, {1, 4, 5})->partial);
}

TEST(NavMesh, TheUnjoinedPartOfABorderIsAWall) {
  const NavMesh mesh = l_shape();
  const RayHit hit = *mesh.raycast({4, 0, 1}, {4, 0, 5});
  EXPECT_TRUE(hit.hit);
  EXPECT_FLOAT_EQ(hit.fraction, 0.25F);
  EXPECT_EQ(hit.normal, (Vec3{0, 0, -1}));
  EXPECT_FALSE(mesh.raycast({9, 0, 1}, {9, 0, 5})->hit);
}

TEST(NavMesh, ASlideFollowsAWallAndStopsInACorner) {
  const NavMesh mesh = l_shape();
  EXPECT_LT(apart(mesh.slide({1, 0, 1}, {4, 0, 5})->position, {4, 0, 2}), 1e-4);
  EXPECT_LT(apart(mesh.slide({1, 0, 1}, {-3, 0, -9})->position, {0, 0, 0}), 1e-4);
}

TEST(NavMesh, ASlideNeverGoesFurtherThanAskedOrLeavesTheFloor) {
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

TEST(NavMesh, RandomPointsAreEvenAndRepeatable) {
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

TEST(NavMesh, TilesComeAndGo) {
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

TEST(NavMesh, BadTilesAreRefusedByName) {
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
