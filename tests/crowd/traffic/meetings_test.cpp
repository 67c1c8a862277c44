// Lanes that are one body wide throughout.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"
#include "support/dice.hpp"

namespace throng::test {
namespace {

constexpr float half_lane = 0.15F;

/// A lane along x, with a dead end that branches off at x = 0.
NavMesh lane_with_branch() {
  return slabs({{-60, -half_lane, 60, half_lane}, {-half_lane, half_lane, half_lane, 8}});
}

/// A random tree of lanes between the points of a square grid.
NavMesh tree_maze(Dice& dice, int side, float pitch) {
  std::vector<Slab> floor;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const float x = pitch * static_cast<float>(column);
      const float z = pitch * static_cast<float>(row);
      floor.push_back({x - half_lane, z - half_lane, x + half_lane, z + half_lane});
      if (column > 0 && (row == 0 || dice.between(0, 1) < 0.5F)) {
        floor.push_back({x - pitch + half_lane, z - half_lane, x - half_lane, z + half_lane});
      } else if (row > 0) {
        floor.push_back({x - half_lane, z - pitch + half_lane, x + half_lane, z - half_lane});
      }
    }
  }
  return slabs(floor);
}

TEST(Meetings, OneOfTwoWaitsInASideBranchAndSaysForWhom) {
  Play play(lane_with_branch());
  const AgentId first = play.send({-40, 0, 0}, {50, 0, 0});
  const AgentId second = play.send({55, 0, 0}, {-55, 0, 0});
  bool waited = false;
  play.finish(70, [&] {
    const AgentInfo info = *play.agent(second);
    waited |= info.state == AgentState::waiting && info.position.z > 1 &&
              info.cause.reason == Reason::turn && info.cause.agent == first;
    ASSERT_LT(play.deepest_overlap(), 0.1F);
  });
  EXPECT_TRUE(waited);
  EXPECT_EQ(play.told(first), Told{EventType::arrived});
  EXPECT_EQ(play.told(second), Told{EventType::arrived});
}

TEST(Meetings, AGoalBehindOneWhoRestsInADeadEndIsReachedByBothBackingOut) {
  Play play(lane_with_branch());
  const AgentId rester = play.send({0, 0, 3}, {0, 0, 4});
  play.finish(3);
  const AgentId walker = play.send({-10, 0, 0}, {0, 0, 7.5F});
  play.run(40);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  EXPECT_LT(apart(play.at(walker), {0, 0, 7.5F}), 0.3F);
  EXPECT_LT(apart(play.at(rester), {0, 0, 4}), 0.3F);
  EXPECT_EQ(play.told(rester), Told{EventType::arrived});
}

TEST(Meetings, EverybodyCrossesAMazeWithNoLoopAndNoRoom) {
  constexpr int side = 10;
  constexpr float pitch = 4;
  constexpr int count = 10;
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    Dice dice(seed);
    Play play(tree_maze(dice, side, pitch));
    const auto point = [&](int column) {
      return Vec3{pitch * static_cast<float>(column), 0,
                  pitch * std::floor(dice.between(0, side - 0.01F))};
    };
    for (int k = 0; k < count; ++k) {
      const Vec3 start = point(k);
      play.send(start, point(count - 1 - k));
    }
    play.finish(300);
    EXPECT_EQ(count_told(play, EventType::arrived), count) << "seed " << seed;
  }
}

}  // namespace
}  // namespace throng::test
