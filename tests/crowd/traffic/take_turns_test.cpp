// Taking turns in a lane that is too narrow to pass in.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

/// Two rooms, and between them a lane from x = -5 to 5 that is too narrow to pass in.
NavMesh lane() { return slabs({{-30, -12, -5, 12}, {-5, -0.2F, 5, 0.2F}, {5, -12, 30, 12}}); }

TEST(TakeTurns, TwoCrowdsShareALane) {
  Play play(lane());
  for (const float side : {-1.0F, 1.0F}) {
    for (const Vec3 start : block({12 * side, 0, 0}, 3, 4, 1.5F)) {
      play.send(start, {start.x - 34 * side, 0, start.z});
    }
  }
  bool somebody_waited = false;
  const float took = play.finish(90, [&] {
    ASSERT_LT(play.deepest_overlap(), 0.2F);
    for (const AgentInfo& agent : play.agents())
      somebody_waited |= agent.state == AgentState::waiting;
  });
  EXPECT_LT(took, 45);
  EXPECT_TRUE(somebody_waited);
  EXPECT_EQ(count_told(play, EventType::arrived), 24U);
}

TEST(TakeTurns, AnEndlessStreamDoesNotStarveTheOtherSide) {
  Play play(lane());
  const auto stream = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      play.send({-15, 0, static_cast<float>(second % 3 - 1) * 2}, {25, 0, -8});
      play.run(1);
    }
  };
  stream(6);
  const AgentId lone = play.send({10, 0, 3}, {-12, 0, 10});
  stream(35);
  EXPECT_EQ(play.told(lone), Told{EventType::arrived});
}

TEST(TakeTurns, ThoseWhoMeetInsideResolveIt) {
  for (const int each_side : {1, 3}) {
    Play play(lane());
    for (int k = 0; k < each_side; ++k) {
      const float x = 1.5F + 1.3F * static_cast<float>(k);
      play.send({-x, 0, 0}, {15, 0, 2 * x});
      play.send({x, 0, 0}, {-15, 0, 2 * x});
    }
    EXPECT_LT(play.finish(40, [&] { ASSERT_LT(play.deepest_overlap(), 0.2F); }), 25) << each_side;
    EXPECT_EQ(count_told(play, EventType::arrived), play.agent_count());
  }
}

TEST(TakeTurns, ARestingAgentStepsOutOfALaneAndComesBack) {
  Play play(lane());
  const AgentId rester = play.send({3, 0, 0}, {2, 0, 0});
  play.finish(3);
  const AgentId walker = play.send({-10, 0, 0}, {15, 0, 0});
  EXPECT_LT(play.finish(30, [&] { ASSERT_LT(play.deepest_overlap(), 0.2F); }), 15);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  play.run(8);
  EXPECT_LT(apart(play.at(rester), {2, 0, 0}), 0.3F);
  EXPECT_EQ(play.told(rester), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
