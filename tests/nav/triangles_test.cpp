#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "throng/navmesh_triangles.hpp"

namespace throng::test {
namespace {

/// Triangles that share no vertex, as an engine exports them.
struct LooseTriangles {
  void add_rectangle(float left, float near, float right, float far, float y = 0) {
    vertices.insert(vertices.end(), {{left, y, near}, {left, y, far}, {right, y, far}});
    // This one is wound the other way.
    vertices.insert(vertices.end(), {{left, y, near}, {right, y, near}, {right, y, far}});
    indices.resize(vertices.size());
    std::iota(indices.begin(), indices.end(), 0U);
  }
  Result<NavMesh> mesh() const { return navmesh_from_triangles({vertices, indices, areas, links}); }
  std::string refusal() const { return mesh() ? "" : mesh().error().message; }

  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> areas;
  std::vector<LinkDef> links;
};

TEST(Triangles, AreJoinedAcrossSmallGapsAndTJunctions) {
  LooseTriangles floor;
  floor.add_rectangle(0, 0, 10, 10);
  floor.add_rectangle(10.002F, 3, 20, 7, 0.2F);
  const NavMesh mesh = floor.mesh().value();
  EXPECT_EQ(mesh.info().part_count, 1U);
  const Path path = mesh.find_path({1, 0, 5}, {19, 0, 5}).value();
  EXPECT_FALSE(path.partial);
  EXPECT_NEAR(path.length, 18, 0.05);
}

TEST(Triangles, StayApartOverAWideGapOrAHighStep) {
  LooseTriangles floor;
  floor.add_rectangle(0, 0, 10, 10);
  floor.add_rectangle(10.1F, 0, 20, 10);
  floor.add_rectangle(0, 10, 10, 20, 3);
  EXPECT_EQ(floor.mesh().value().info().part_count, 3U);
  floor.links.push_back({.start = {9, 0, 5}, .end = {11, 0, 5}});
  EXPECT_EQ(floor.mesh().value().info().part_count, 2U);
}

TEST(Triangles, KeepTheirAreasWhenOthersAreDroppedAndTheyAreCut) {
  LooseTriangles floor;
  floor.add_rectangle(0, 0, 0, 10);
  floor.add_rectangle(0, 0, 10, 10);
  floor.add_rectangle(0, 0, 10, 10);
  floor.areas = {1, 1, 2, 2, 3, 3};
  // These put so many corners on one edge that its triangle is cut.
  for (const float z : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 7.0F, 8.0F, 9.0F}) {
    floor.add_rectangle(10, z, 12, z + 1);
    floor.areas.insert(floor.areas.end(), {4, 4});
  }
  const NavMesh mesh = floor.mesh().value();
  EXPECT_GT(mesh.info().polygon_count, 22U);
  const auto area_at = [&](Vec3 point) {
    return mesh.polygon(mesh.nearest_point(point).value().polygon).value().area;
  };
  for (const float z : {0.5F, 2.5F, 4.5F, 6.5F, 8.5F}) {
    EXPECT_EQ(area_at({9.9F, 0, z}), 2U);
    EXPECT_EQ(area_at({11, 0, z}), 4U);
  }
}

TEST(Triangles, ThatMakeNoFloorAreRefusedWithTheCause) {
  using testing::HasSubstr;
  LooseTriangles good;
  good.add_rectangle(0, 0, 10, 10);
  const auto refusal_after = [&](const auto& spoil) {
    LooseTriangles floor = good;
    spoil(floor);
    return floor.refusal();
  };
  EXPECT_THAT(refusal_after([](auto& floor) { floor.indices.pop_back(); }), HasSubstr("5 indices"));
  EXPECT_THAT(refusal_after([](auto& floor) { floor.indices[2] = 6; }), HasSubstr("6 vertices"));
  EXPECT_THAT(refusal_after([](auto& floor) { floor.areas = {1}; }), HasSubstr("1 areas for 2"));
  EXPECT_THAT(refusal_after([](auto& floor) { floor.areas = {1, 64}; }), HasSubstr("64"));
  EXPECT_THAT(refusal_after([](auto& floor) { floor.vertices[1].x = NAN; }), HasSubstr("a vertex"));
  EXPECT_THAT(refusal_after([](auto& floor) {
                for (Vec3& vertex : floor.vertices) std::swap(vertex.y, vertex.z);
              }),
              HasSubstr("Y must be up"));
}

}  // namespace
}  // namespace throng::test
