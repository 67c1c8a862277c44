// The host moves an agent: positions, teleports, pauses and knock-backs.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

/// Walks 60 m through a door, with `meddle` called after each step. Returns the track.
std::vector<Vec3> walk_with(const std::function<void(Play&, AgentId, std::size_t)>& meddle) {
  Play play(two_doors());
  const AgentId walker = *play.add({-28, 0, -10});
  const OrderId order = *play.move_to(walker, {28, 0, -10});
  std::vector<Vec3> track;
  play.finish(40, [&] {
    track.push_back(play.at(walker));
    meddle(play, walker, track.size());
  });
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  EXPECT_TRUE(!play.history.empty() && play.history.back().order == order);
  EXPECT_LT(apart(play.at(walker), {28, 0, -10}), 0.2F);
  return track;
}

std::vector<Vec3> plain_walk() {
  return walk_with([](Play&, AgentId, std::size_t) {});
}

TEST(ExternalControl, FeedingBackTheSamePositionChangesNothing) {
  EXPECT_EQ(plain_walk(), walk_with([](Play& play, AgentId id, std::size_t) {
              EXPECT_TRUE(play.set_position(id, play.at(id)));
            }));
}

TEST(ExternalControl, AnOrderSurvivesNoisyPositions) {
  const auto track = walk_with([](Play& play, AgentId id, std::size_t step) {
    const float angle = 2.4F * static_cast<float>(step);
    const Vec3 at = play.at(id);
    EXPECT_TRUE(
        play.set_position(id, {at.x + 0.05F * std::cos(angle), 0, at.z + 0.05F * std::sin(angle)}));
    EXPECT_TRUE(step < 3 || play.state(id) != AgentState::planning);
  });
  EXPECT_LT(track.size(), plain_walk().size() + 30);
}

TEST(ExternalControl, AnOrderSurvivesAKnockBackAndATeleport) {
  for (const float back : {3.0F, 50.0F}) {
    const std::size_t when = back < 10 ? 100 : 490;
    const auto track = walk_with([&](Play& play, AgentId id, std::size_t step) {
      if (step != when) return;
      EXPECT_TRUE(play.set_position(id, {play.at(id).x - back, 0, play.at(id).z}));
    });
    ASSERT_GT(track.size(), when);
    EXPECT_NEAR(track[when - 1].x - track[when].x, back, 0.2F);
  }
}

TEST(ExternalControl, ATeleportedAgentIsAtRestAndPlansAgain) {
  walk_with([](Play& play, AgentId id, std::size_t step) {
    if (step != 60) return;
    EXPECT_TRUE(play.teleport(id, {-5, 1, 15}));
    EXPECT_EQ(play.at(id), (Vec3{-5, 0, 15}));
    EXPECT_EQ(play.speed(id), 0);
  });
}

TEST(ExternalControl, APausedAgentStandsAndThenCarriesOn) {
  const auto track = walk_with([](Play& play, AgentId id, std::size_t step) {
    if (step == 60 || step == 150) {
      EXPECT_TRUE(step == 60 ? play.pause(id) : play.resume(id));
    }
    EXPECT_TRUE(step <= 60 || step >= 150 || play.state(id) == AgentState::paused);
  });
  ASSERT_GT(track.size(), 150U);
  EXPECT_EQ(track[75], track[149]);
}

TEST(ExternalControl, ALongPauseIsNotBeingStuck) {
  Play play(open_field());
  const AgentId walker = play.send({}, {10, 0, 0});
  ASSERT_TRUE(play.pause(walker));
  play.run(60);
  EXPECT_EQ(play.at(walker), Vec3{});
  ASSERT_TRUE(play.resume(walker));
  play.finish(5);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(ExternalControl, AKnockBackCarriesAnAgentItsDistanceInItsTime) {
  Play play(open_field());
  const AgentId walker = play.send({}, {20, 0, 0});
  play.run(1);
  const Vec3 from = play.at(walker);
  ASSERT_TRUE(play.knock_back(walker, {0, 0, 6}, 0.5F));
  play.run(0.2F);
  EXPECT_EQ(play.state(walker), AgentState::knocked_back);
  play.run(0.3F);
  EXPECT_LT(apart(play.at(walker), {from.x, 0, 6}), 0.1F);
  play.finish(10);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(ExternalControl, AWallOrAnObstacleCutsAKnockBackShortWithOneEvent) {
  Play play(two_doors());
  play.add_obstacle({.base = {-10, 0, -10}, .radius = 1}).value();
  const AgentId at_wall = *play.add({-4, 0, 5});
  const AgentId at_obstacle = *play.add({-15, 0, -10});
  for (const AgentId id : {at_wall, at_obstacle})
    ASSERT_TRUE(play.knock_back(id, {12, 0, 0}, 0.2F));
  play.run(1);
  EXPECT_NEAR(play.at(at_wall).x, -1, 0.05F);
  EXPECT_NEAR(play.at(at_obstacle).x, -11.6F, 0.1F);
  for (const AgentId id : {at_wall, at_obstacle}) {
    EXPECT_EQ(play.told(id), Told{EventType::hit_wall});
    EXPECT_EQ(play.state(id), AgentState::idle);
  }
}

}  // namespace
}  // namespace throng::test
