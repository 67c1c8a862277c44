// Paths over a mesh.
#include <gtest/gtest.h>

#include <cmath>

#include "nav/shapes.hpp"
#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

TEST(FindPath, APathBendsAtTheInnerCorner) {
  const Path path = *l_shape().find_path({1, 0, 1}, {9, 0, 9});
  ASSERT_EQ(path.corners.size(), 2U);
  EXPECT_EQ(path.corners[0].position, (Vec3{8, 0, 2}));
  EXPECT_EQ(path.corridor, (std::vector<PolygonRef>{1, 2}));
  EXPECT_NEAR(path.length, 2 * std::sqrt(50.0F), 1e-4);
  EXPECT_FALSE(path.partial);
}

TEST(FindPath, PathsAcrossManySmallPolygonsAreStraight) {
  const NavMesh mesh = validated(from_rows(std::vector<std::string>(20, std::string(20, '.')), 2));
  for (std::uint64_t seed = 0; seed < 200; seed += 2) {
    const Vec3 from = mesh.random_point(seed)->position;
    const Vec3 to = mesh.random_point(seed + 1)->position;
    EXPECT_NEAR(mesh.find_path(from, to)->length, apart(from, to), 0.01) << seed;
  }
}

TEST(FindPath, NoPathWindsAroundAFanOfSlivers) {
  // Triangles around one vertex, with one left out, so that some ways lead right around the vertex.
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

TEST(FindPath, APathWeighsAreasAndObeysFlags) {
  NavMesh mesh = validated(from_rows({"...", ".1.", "..."}, 10));
  QueryOptions costly;
  costly.filter.area_costs[1] = 100;
  const float around_the_middle = 10 + 2 * std::sqrt(50.0F);
  EXPECT_NEAR(mesh.find_path({5, 0, 15}, {25, 0, 15})->length, 20, 1e-3);
  EXPECT_NEAR(mesh.find_path({5, 0, 15}, {25, 0, 15}, costly)->length, around_the_middle, 1e-3);
  ASSERT_TRUE(mesh.set_flags(mesh.nearest_point({15, 0, 15})->polygon, 3));
  EXPECT_NEAR(mesh.find_path({5, 0, 15}, {25, 0, 15}, {.filter = {.exclude = 2}})->length,
              around_the_middle, 1e-3);
}

TEST(FindPath, APathBendsOnlyAtWalls) {
  // A wall ends at (30, 30) to (40, 30). Four polygons meet at every other vertex.
  const NavMesh mesh =
      validated(from_rows({"...#...", "...#...", "...#...", ".......", ".......", "......."}, 10));
  for (int k = 0; k < 81; ++k) {
    const Vec3 start{1.2F + 3.3F * static_cast<float>(k % 9), 0, 1 + 0.7F * static_cast<float>(k)};
    const Path path = *mesh.find_path(start, {68, 0, 59 - 0.7F * static_cast<float>(k)});
    for (const PathCorner& corner : std::span(path.corners).first(path.corners.size() - 1)) {
      const Vec3 at = corner.position;
      EXPECT_TRUE(at.z == 30 && (at.x == 30 || at.x == 40)) << k << ": " << at.x << ", " << at.z;
    }
  }
}

TEST(FindPath, APathToAnIslandEndsAsNearAsItCan) {
  const Path path =
      *validated(slabs({{0, 0, 10, 10}, {20, 0, 30, 10}})).find_path({1, 0, 1}, {25, 0, 7});
  EXPECT_TRUE(path.partial);
  EXPECT_EQ(path.end, (Vec3{10, 0, 7}));
}

TEST(FindPath, AOneWayLinkIsTakenOneWayOnly) {
  const NavMesh mesh =
      validated(slabs({{0, 0, 10, 10, 4}, {14, 0, 24, 10}},
                      {{.start = {9, 4, 5}, .end = {15, 0, 5}, .both_ways = false}}));
  const Path down = *mesh.find_path({1, 4, 5}, {20, 0, 5});
  ASSERT_EQ(down.corners.size(), 3U);
  EXPECT_EQ(down.corners[0].link, mesh.links().at(0).ref);
  EXPECT_EQ(down.corners[1].position, (Vec3{15, 0, 5}));
  EXPECT_TRUE(mesh.find_path({20, 0, 5}, {1, 4, 5})->partial);
}

}  // namespace
}  // namespace throng::test
