// Agents that touch push each other apart.
#include <gtest/gtest.h>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Contacts, TwoOnOnePointPartTheSameWayEveryTime) {
  const auto part = [] {
    Play play(open_field());
    const AgentId first = *play.add({1, 0, 1});
    play.add({1, 0, 1}).value();
    play.run(2);
    EXPECT_LT(play.deepest_overlap(), 0.05F);
    EXPECT_EQ(play.stats().awake, 0U);
    return play.at(first);
  };
  EXPECT_EQ(part(), part());
}

TEST(Contacts, APileOfHundredsOnOnePointSpreadsOutAroundIt) {
  Play play(open_field());
  for (int k = 0; k < 600; ++k) play.add({}, {.radius = 0.4F}).value();
  play.run(12);
  std::vector<Vec3> places;
  Vec3 sum;
  for (const AgentInfo& agent : play.agents()) {
    for (const Vec3 other : places) ASSERT_GT(apart(agent.position, other), 0.7F);
    places.push_back(agent.position);
    sum = {sum.x + agent.position.x, 0, sum.z + agent.position.z};
  }
  EXPECT_LT(apart(sum, {}) / 600, 1.5F);
}

TEST(Contacts, AFollowerDoesNotRunIntoOneWhomAWallHasStopped) {
  const AgentDef runner{.radius = 0.4F, .max_speed = 6, .avoid_others = false};
  // The wall cuts another share off the last stride each time.
  for (const float start : {0.0F, 0.05F, 0.1F, 0.15F}) {
    Play play(open_field(10));
    for (const float x : {start, start - 0.8F}) {
      ASSERT_TRUE(play.hold_velocity(play.add({x, 0, 0}, runner).value(), {5, 0, 0}));
    }
    play.run(3, [&] { ASSERT_LT(play.deepest_overlap(), 0.05F) << start; });
  }
}

TEST(Contacts, AHeavyAgentIsPushedLessThanALightOne) {
  Play play(open_field());
  const AgentId heavy = *play.add({0, 0, 0}, {.mass = 20});
  const AgentId light = *play.add({0.6F, 0, 0});
  play.run(1);
  EXPECT_LT(5 * apart(play.at(heavy), {}), apart(play.at(light), {0.6F, 0, 0}));
}

}  // namespace
}  // namespace throng::test
