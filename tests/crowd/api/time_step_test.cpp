// Steps of any length.
#include <gtest/gtest.h>

#include <cmath>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(TimeStep, OddTimeStepsScatterNobody) {
  Play play(open_field());
  for (const Vec3 start : block({10, 0, 0}, 4, 5, 1.5F)) play.send(start, {0, 0, 0});
  play.run(1);
  const std::uint64_t before = play.state_hash();
  EXPECT_TRUE(play.step(0));
  EXPECT_EQ(play.step(-1).error().message, "dt is -1, but must be from 0 to 60");
  EXPECT_FALSE(play.step(NAN));
  EXPECT_EQ(play.state_hash(), before);

  Play split(play.mesh());
  ASSERT_TRUE(split.restore(play.save()));
  play.run(0.2F, {}, 0.2F);
  split.run(0.2F, {}, 0.05F);
  EXPECT_EQ(play.state_hash(), split.state_hash());

  play.run(15, {}, 5);
  for (const AgentInfo& agent : play.agents()) {
    EXPECT_EQ(agent.state, AgentState::arrived);
    EXPECT_LT(apart(agent.position, {}), 4.5F);
  }
  EXPECT_LT(play.deepest_overlap(), 0.1F);
  EXPECT_EQ(play.stats().awake, 0U);
}

TEST(TimeStep, AgentsWalkAndStayApartAlikeAtAnyRateAnywhereOnALargeMap) {
  for (const float rate : {5.0F, 30.0F, 1000.0F}) {
    for (const float at : {0.0F, 9950.0F}) {
      SCOPED_TRACE(testing::Message() << rate << " ticks a second at " << at);
      Play play(open_field(10'000));
      play.send({at, 0, at + 20}, {at + 10, 0, at + 23});
      EXPECT_NEAR(play.finish(5, {}, 1 / rate), 3.35F, 0.3F);
      for (const Vec3 start : block({at - 8, 0, at}, 3, 4, 1.5F)) play.send(start, {at, 0, at});
      EXPECT_LT(play.finish(15, {}, 1 / rate), 10);
      play.run(1, {}, 1 / rate);
      EXPECT_LT(play.deepest_overlap(), 0.1F);
    }
  }
}

}  // namespace
}  // namespace throng::test
