// Streams round corners, waypoints, packs and costly ground, and how they come to rest.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

constexpr std::uint32_t lava = 7;

/// Lava lies from x = 20 to 60, below z = 10.
Play beside_lava() {
  Play play(slabs({{0, 0, 20, 10}, {20, 0, 60, 10, 0, lava}, {60, 0, 80, 10}, {0, 10, 80, 40}}));
  Filter filter;
  filter.area_costs[lava] = 1000;
  EXPECT_TRUE(play.set_filter({}, filter));
  return play;
}

void expect_nobody_in_lava(const Play& play) {
  for (const AgentInfo& agent : play.agents()) ASSERT_NE(agent.polygon, 2U);
}

TEST(Streams, AHordeUsesTheWidthBeyondTheEndOfAWall) {
  Play play(slabs({{-60, -60, -1, 40}, {-1, 0, 1, 40}, {1, -60, 120, 40}}));
  for (const Vec3 at : block({-30, 0, -20}, 16, 16, 1.8F))
    play.send(at, {at.x * 1.5F + 130, 0, at.z * 1.5F + 20});
  float widest = 0;
  play.run(40, [&] {
    for (const AgentInfo& agent : play.agents()) {
      if (agent.polygon == 2) widest = std::max(widest, agent.position.z);
    }
  });
  EXPECT_GT(widest, 12);
  for (const AgentInfo& agent : play.agents()) ASSERT_GT(agent.position.x, 10);
}

TEST(Streams, ACrowdPassesAWaypointOrAQueuedGoalAbreast) {
  const std::array<Vec3, 2> route{{{0, 0, -20}, {25, 0, 10}}};
  for (const bool queued : {false, true}) {
    Play play(open_field());
    const std::vector<AgentId> ids = add_all(play, block({-30, 0, -20}, 7, 7, 1.8F));
    for (const AgentId id : ids) {
      if (queued) {
        play.move_to(id, route[0]).value();
        play.move_to(id, route[1], {.queue = true}).value();
      } else {
        play.follow_route(id, route).value();
      }
    }
    // One alone needs 20 s.
    EXPECT_LT(play.finish(60), 38);
    EXPECT_EQ(count_told(play, EventType::arrived), ids.size() * (queued ? 2 : 1));
  }
}

TEST(Streams, AWalkerGoesAroundARestingPackAndDisturbsNobody) {
  Play play(open_field());
  for (const Vec3 at : block({}, 8, 8, 1.4F)) play.send(at, {});
  play.run(20);
  std::vector<Vec3> before;
  for (const AgentInfo& agent : play.agents()) before.push_back(agent.position);
  play.send({-30, 0, 0}, {30, 0, 0});
  EXPECT_LT(play.finish(40), 21);
  for (const AgentInfo& agent : play.agents()) {
    if (agent.id.index < before.size()) {
      EXPECT_LT(apart(agent.position, before[agent.id.index]), 0.3F);
    }
  }
}

TEST(Streams, NobodyIsPushedIntoLavaOnTheMarch) {
  Play play = beside_lava();
  for (const Vec3 at : block({8, 0, 5}, 6, 5, 1.6F)) play.send(at, {80 - at.x, 0, at.z});
  play.finish(60, [&] { expect_nobody_in_lava(play); });
  EXPECT_EQ(count_told(play, EventType::arrived), 30U);
}

TEST(Streams, APackRestsOffLavaButAnAgentThatIsSentThereGoes) {
  Play play = beside_lava();
  for (const Vec3 at : block({40, 0, 30}, 6, 6, 1.6F)) play.send(at, {40, 0, 11});
  play.run(30, [&] { expect_nobody_in_lava(play); });
  EXPECT_EQ(count_told(play, EventType::arrived), 36U);
  const AgentId id = play.send({5, 0, 5}, {30, 0, 3});
  play.finish(30);
  EXPECT_LT(apart(play.at(id), {30, 0, 3}), 0.1F);
}

TEST(Streams, APackStaysStillAtAnyPaceEvenWhenItsOrderIsRepeated) {
  for (const auto& [speed, acceleration] : {std::pair(1.0F, 2.0F), {3.5F, 8}, {12, 4}, {12, 200}}) {
    SCOPED_TRACE(testing::Message() << speed << " at " << acceleration);
    Play play(open_field());
    const std::vector<AgentId> ids = add_all(play, block({-20, 0, 0}, 6, 6, 1.8F),
                                             {.max_speed = speed, .acceleration = acceleration});
    play.move_group(ids, {}).value();
    EXPECT_LT(play.finish(70), 70);
    play.run(5);
    EXPECT_EQ(play.stats().awake, 0U);
    std::vector<Vec3> before;
    for (const AgentInfo& agent : play.agents()) before.push_back(agent.position);
    play.move_group(ids, {}).value();
    EXPECT_LT(play.finish(5), 1);
    for (const AgentId id : ids) ASSERT_LT(apart(play.at(id), before[id.index]), 0.001F);
  }
}

TEST(Streams, AGoalOrWaypointUnderAnUnyieldingBodyIsReachedBesideIt) {
  const std::array<Vec3, 2> route{{{0, 0, 0}, {10, 0, 10}}};
  for (const AgentDef& keeper : {AgentDef{.mass = 10}, {.priority = 1}, {.host_moved = true}}) {
    Play play(open_field());
    play.add({}, keeper).value();
    const AgentId id = play.send({-15, 0, 2}, {});
    EXPECT_LT(play.finish(30), 7);
    EXPECT_EQ(play.told(id), Told{EventType::arrived});
    EXPECT_LT(apart(play.at(id), {}), 2);
    ASSERT_TRUE(play.teleport(id, {-15, 0, 2}));
    play.follow_route(id, route).value();
    EXPECT_LT(play.finish(30), 13);
    EXPECT_LT(apart(play.at(id), route[1]), 0.1F);
  }
}

}  // namespace
}  // namespace throng::test
