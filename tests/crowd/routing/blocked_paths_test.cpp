// Going around immovable agents.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(BlockedPaths, AWalkerGoesAroundAnImmovableLineOrSaysThatItIsBlocked) {
  Play play(slabs({{-20, -5.5F, 20, 9.5F}}));
  std::vector<Vec3> places = block({}, 1, 10, 1.2F);
  std::vector<AgentId> line = add_all(play, places, {.immovable = true});
  const auto line_stands = [&] {
    for (std::size_t k = 0; k < line.size(); ++k) ASSERT_EQ(play.at(line[k]), places[k]);
  };
  const AgentId walker = play.send({-8, 0, -2}, {8, 0, -2});
  EXPECT_LT(play.finish(20, line_stands), 10);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});

  for (const float z : {6.6F, 7.8F, 9.0F}) {
    places.push_back({0, 0, z});
    line.push_back(*play.add(places.back(), {.immovable = true}));
  }
  play.move_to(walker, {-8, 0, -2}).value();
  play.finish(30, line_stands);
  EXPECT_EQ(play.told(walker), (Told{EventType::arrived, EventType::blocked}));
  EXPECT_EQ(play.state(walker), AgentState::blocked);
  EXPECT_GT(play.at(walker).x, 0);
}

TEST(BlockedPaths, AnImmovableAgentInOneDoorSendsAWalkerToTheOther) {
  Play play(two_doors());
  const AgentId walker = play.send({-25, 0, 0}, {10, 0, 0});
  const AgentId guard = play.send({3, 0, 0}, {0, 0, 0}, {.immovable = true});
  play.run(0.2F);
  EXPECT_TRUE(heads_through(play, walker, near_door));
  while (play.time < 3 && play.state(guard) != AgentState::arrived) play.run(tick);
  play.run(2);
  EXPECT_TRUE(heads_through(play, walker, far_door));
  play.finish(15);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
