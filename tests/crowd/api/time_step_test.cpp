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

}  // namespace
}  // namespace throng::test
