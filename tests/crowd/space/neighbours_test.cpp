// Which agents are near each other.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/play.hpp"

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

}  // namespace
}  // namespace throng::test
