// Who makes way for whom.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(GiveWay, TheHigherPriorityKeepsItsLine) {
  const std::vector<float> radii{0.4F, 1.2F, 2.5F};
  for (std::size_t high = 0; high < 3; ++high) {
    SCOPED_TRACE(radii[high]);
    Play play(open_field());
    AgentId first;
    for (std::size_t rank = 0; rank < 3; ++rank) {
      const float angle = static_cast<float>(rank) * 120 * degree;
      const Vec3 goal{15 * std::cos(angle), 0, 15 * std::sin(angle)};
      const AgentDef def{.radius = radii[(high + rank) % 3], .priority = -static_cast<int>(rank)};
      const AgentId id = play.send({-goal.x, 0, -goal.z}, goal, def);
      if (rank == 0) first = id;
    }
    float aside = 0;
    play.finish(20, [&] {
      aside = std::max(aside, std::fabs(play.at(first).z));
      ASSERT_LT(play.deepest_overlap(), 0.1F);
    });
    EXPECT_LT(aside, 0.2F);
    EXPECT_EQ(count_told(play, EventType::arrived), 3U);
  }
}

TEST(GiveWay, SmallOnesPartForALargeOneThatIgnoresThem) {
  Play play(open_field());
  const AgentId large =
      play.send({-20, 0, 0}, {20, 0, 0}, {.radius = 2, .collision_layers = 2, .collision_mask = 2});
  for (const Vec3 start : block({12, 0, 0}, 5, 6, 1.2F)) {
    play.send(start, {start.x - 30, 0, start.z}, {.radius = 0.4F});
  }
  float large_took = 0;
  play.finish(30, [&] {
    ASSERT_LT(std::fabs(play.at(large).z), 0.001F);
    ASSERT_LT(play.deepest_overlap(), 0.2F);
    if (play.agent(large)->order != 0) large_took = play.time;
  });
  EXPECT_LT(large_took, 40 / 3.5F + 1);
  EXPECT_EQ(count_told(play, EventType::arrived), 31U);
}

TEST(GiveWay, ThoseWhoseMasksMissEachOtherPassThrough) {
  Play play(open_field());
  const AgentId ghost =
      play.send({-5, 0, 0}, {5, 0, 0}, {.collision_layers = 2, .collision_mask = 2});
  const AgentId other = *play.add({}, {.collision_mask = 1});
  play.finish(5, [&] { ASSERT_EQ(play.at(ghost).z, 0); });
  EXPECT_EQ(play.told(ghost), Told{EventType::arrived});
  EXPECT_EQ(play.at(other), Vec3{});
}

TEST(GiveWay, IdleAgentsGoBackToTheirPosts) {
  // The walls leave no way around the block.
  Play play(slabs({{-20, -3, 20, 3}}));
  const std::vector<Vec3> posts = block({}, 5, 5, 1.4F);
  const auto ids = add_all(play, posts, {.holds_post = true});
  const AgentId walker = play.send({-8, 0, 0.3F}, {6, 0, 0.3F});
  const auto farthest = [&] {
    float most = 0;
    for (std::size_t k = 0; k < ids.size(); ++k)
      most = std::max(most, apart(play.at(ids[k]), posts[k]));
    return most;
  };
  float pushed = 0;
  play.finish(20, [&] { pushed = std::max(pushed, farthest()); });
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  EXPECT_GT(pushed, 0.3F);
  play.run(3);
  EXPECT_LT(farthest(), 0.2F);
  EXPECT_EQ(play.history.size(), 1U);
}

TEST(GiveWay, ASmallAgentGetsThroughLargeOnesWhoStandAbout) {
  Play play(slabs({{-20, -3, 20, 3}}, {}, {.agent_radius = 0.8F}));
  for (const Vec3 place : block({}, 3, 4, 1.9F))
    play.add(place, {.radius = 0.8F, .holds_post = true}).value();
  const AgentId small = play.send({-10, 0, 0}, {10, 0, 0}, {.radius = 0.35F});
  EXPECT_LT(play.finish(15), 15);
  EXPECT_EQ(play.told(small), Told{EventType::arrived});
}

TEST(GiveWay, AnAgentPushedOffItsGoalGoesBackWithoutAnotherEvent) {
  Play play(open_field());
  const AgentId rester = play.send({0, 0, 1}, {0, 0, 0});
  play.finish(3);
  play.send({-5, 0, 0.1F}, {10, 0, 0.1F}, {.radius = 2, .mass = 100, .avoid_others = false});
  float farthest = 0;
  play.run(8, [&] { farthest = std::max(farthest, apart(play.at(rester), {})); });
  EXPECT_GT(farthest, 2);
  EXPECT_LT(apart(play.at(rester), {}), 0.1F);
  EXPECT_EQ(play.told(rester), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
