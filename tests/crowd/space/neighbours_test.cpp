// Which agents are near each other.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/play.hpp"
// Last, or GCC takes `Reason::none` for a shadow of the core's `none`.
#include "crowd/space/surroundings.hpp"
#include "nav/locate.hpp"
#include "nav/shared_mesh.hpp"

namespace throng::test {
namespace {

TEST(Neighbours, NeighboursAreTheTrueNearestEvenInAPack) {
  Play play(open_field());
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const float radius = seed % 100 == 0 ? 2.5F : 0.3F;
    play.add(play.mesh().random_point_near({}, 9, seed)->position, {.radius = radius}).value();
  }
  for (int round = 0; round < 2; ++round, play.run(tick)) {
    for (const AgentInfo& agent : play.agents()) {
      std::vector<float> gaps;
      for (const AgentInfo& other : play.agents()) {
        const float gap = apart(agent.position, other.position) - agent.radius - other.radius;
        if (other.id != agent.id) gaps.push_back(gap);
      }
      std::partial_sort(gaps.begin(), gaps.begin() + 10, gaps.end());
      const std::vector<Neighbour> found = play.inspect(agent.id)->neighbours;
      ASSERT_EQ(found.size(), 10U);
      for (std::size_t k = 0; k < found.size(); ++k) ASSERT_NEAR(found[k].gap, gaps[k], 1e-3F);
    }
  }
}

TEST(Neighbours, WallsAndFloorsKeepAgentsFromEachOther) {
  const NavMesh rooms = slabs({{-20, -5, 20, -0.1F}, {-20, 0.1F, 20, 5}, {-20, -5, 20, 5, 3}}, {},
                              {.agent_radius = 0});
  const auto track = [&](const std::vector<Vec3>& others) {
    Play play(rooms);
    const AgentId walker = play.send({-10, 0, -0.5F}, {10, 0, -0.5F}, {.radius = 0.6F});
    for (const Vec3 start : others) play.send(start, {-10, start.y, start.z});
    std::vector<Vec3> points;
    play.run(8, [&] { points.push_back(play.at(walker)); });
    return points;
  };
  EXPECT_EQ(track({}), track({{10, 0, 0.5F}, {11.5F, 0, 0.5F}, {13, 0, 0.5F}}));
  EXPECT_EQ(track({}), track({{10, 3, -0.5F}, {11.5F, 3, -0.5F}, {13, 3, -0.5F}}));
}

TEST(Neighbours, RememberedWallsLieOnTheTrueOnesHoweverLongThoseAre) {
  const NavMesh street = slabs({{-4000, -2, 4000, 3}});
  const nav::Mesh& mesh = nav::SharedMesh::of(street);
  for (const float radius : {0.35F, 2.0F}) {
    const sim::HotAgent agent{.place = nav::locate_any(mesh, mesh.to_local({70, 0, 1}), {1, 1, 1}),
                              .radius = radius};
    sim::Surroundings known;
    known.find_walls(mesh, nav::open_rules(), agent);
    ASSERT_EQ(known.wall_count, 2);
    for (const auto& [k, z] : {std::pair(0U, 3.0F), std::pair(1U, -2.0F)}) {
      const Vec3 a = mesh.to_world(lift(known.wall(agent, k).a));
      const Vec3 b = mesh.to_world(lift(known.wall(agent, k).b));
      EXPECT_NEAR(a.z, z, radius / 500);
      EXPECT_NEAR(b.z, z, radius / 500);
      EXPECT_LT(std::min(a.x, b.x), 70 - 40 * radius);
      EXPECT_GT(std::max(a.x, b.x), 70 + 40 * radius);
    }
  }
}

}  // namespace
}  // namespace throng::test
