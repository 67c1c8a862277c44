// Paths for agents that are larger than the mesh was baked for.
#include <gtest/gtest.h>

#include <algorithm>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

float distance_to_walls(const NavMesh& mesh, Vec3 point) {
  float least = max_coordinate;
  for (const PolygonInfo& polygon : mesh.polygons()) {
    for (std::size_t k = 0; k < polygon.edges.size(); ++k) {
      if (polygon.edges[k].neighbour != 0) continue;
      // The walls of slabs run along the axes.
      const Vec3 a = polygon.edges[k].start;
      const Vec3 b = polygon.edges[(k + 1) % polygon.edges.size()].start;
      const Vec3 nearest{std::clamp(point.x, std::min(a.x, b.x), std::max(a.x, b.x)), 0,
                         std::clamp(point.z, std::min(a.z, b.z), std::max(a.z, b.z))};
      least = std::min(least, apart(nearest, point));
    }
  }
  return least;
}

TEST(AgentSize, ABigAgentTakesTheWideGapAndKeepsOutOfWalls) {
  // Gaps of 1.2 and 4, less the baked radius on each side.
  const NavMesh mesh =
      slabs({{-20, -10, -1, 20}, {-1, -0.2F, 1, 0.2F}, {-1, 8.4F, 1, 11.6F}, {1, -10, 20, 20}}, {},
            {.agent_radius = 0.4F});
  Play play(mesh);
  const AgentId small = play.send({-6, 0, 0}, {16, 0, 0}, {.radius = 0.4F});
  const AgentId big = play.send({-12, 0, 0}, {10, 0, 0}, {.radius = 1.5F});
  float clearance = max_coordinate;
  play.finish(20, [&] {
    ASSERT_NE(play.agent(small)->polygon, far_door);
    ASSERT_NE(play.agent(big)->polygon, near_door);
    clearance = std::min(clearance, distance_to_walls(mesh, play.at(big)) + 0.4F);
  });
  EXPECT_GT(clearance, 1.45F);
  EXPECT_EQ(count_told(play, EventType::arrived), 2U);
}

}  // namespace
}  // namespace throng::test
