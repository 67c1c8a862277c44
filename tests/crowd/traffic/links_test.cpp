// Crossing off-mesh links.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

NavMesh chasm() {
  return slabs({{-20, -10, 0, 10}, {4, -10, 30, 10}},
               {{.start = {0, 0, 0}, .end = {4, 0, 0}, .user_data = 7}});
}

void run_until_on_link(Play& play, AgentId id) {
  for (int step = 0; step < 300 && play.state(id) != AgentState::on_link; ++step) play.run(tick);
}

/// Carries an agent over its link in 1.2 s.
void animate(
    Play& play, AgentId id, const std::function<void()>& watch = [] {}) {
  const Result<LinkCrossing> link = play.crossing(id);
  ASSERT_TRUE(link);
  for (int step = 1; step <= 36; ++step) {
    const float share = static_cast<float>(step) / 36;
    const Vec3 at{std::lerp(link->start.x, link->end.x, share),
                  std::lerp(link->start.y, link->end.y, share) + std::sin(share * pi), 0};
    ASSERT_TRUE(play.set_position(id, at));
    play.run(tick, watch);
    ASSERT_EQ(play.state(id), AgentState::on_link);
    ASSERT_LT(apart(play.at(id), at) + std::fabs(play.at(id).y - at.y), 1e-4F);
  }
  ASSERT_TRUE(play.finish_link(id));
}

TEST(Links, ALinkIsCrossedWithAnEventAtEachEnd) {
  Play play(slabs({{0, 0, 10, 10}, {12, 0, 22, 10, 5}}, {{.start = {9, 0, 5}, .end = {13, 5, 5}}}));
  const AgentId climber = play.send({1, 0, 1}, {20, 5, 9});
  Vec3 last = play.at(climber);
  play.finish(12, [&] {
    const Vec3 now = play.at(climber);
    EXPECT_LT(std::hypot(apart(last, now), now.y - last.y), 3.6F * tick);
    last = now;
  });
  EXPECT_EQ(play.told(climber),
            (Told{EventType::link_started, EventType::link_ended, EventType::arrived}));
  EXPECT_EQ(play.history[0].link, play.mesh().links()[0].ref);
  EXPECT_EQ(play.at(climber).y, 5);
}

TEST(Links, AnOrderGivenOnALinkStartsAtItsEnd) {
  Play play(slabs({{0, 0, 10, 10}, {16, 0, 26, 10}}, {{.start = {9, 0, 5}, .end = {17, 0, 5}}}));
  const AgentId walker = play.send({7, 0, 5}, {25, 0, 5});
  play.run(1.5F);
  play.move_to(walker, {2, 0, 2}).value();
  play.finish(15);
  EXPECT_EQ(play.told(walker),
            (Told{EventType::link_started, EventType::replaced, EventType::link_ended,
                  EventType::link_started, EventType::link_ended, EventType::arrived}));
}

TEST(Links, OthersWaitWhileTheHostAnimatesALink) {
  Play play(chasm());
  const AgentId first = play.send({-3, 0, 0}, {15, 0, 2}, {.manual_links = true});
  const AgentId second = play.send({-5, 0, 0}, {15, 0, -2}, {.manual_links = true});
  run_until_on_link(play, first);
  EXPECT_EQ(play.crossing(first)->user_data, 7U);
  animate(play, first, [&] { ASSERT_NE(play.state(second), AgentState::on_link); });
  EXPECT_EQ(play.state(second), AgentState::waiting);
  run_until_on_link(play, second);
  animate(play, second);
  play.finish(10);
  for (const AgentId id : {first, second}) {
    EXPECT_EQ(play.told(id),
              (Told{EventType::link_started, EventType::link_ended, EventType::arrived}));
  }
}

TEST(Links, AfterAnAbortAnAgentPlansFromWhereItIs) {
  for (const float x : {0.5F, 3.5F}) {
    Play play(chasm());
    const AgentId jumper = play.send({-3, 0, 0}, {15, 0, 0}, {.manual_links = true});
    run_until_on_link(play, jumper);
    ASSERT_TRUE(play.set_position(jumper, {x, 1, 5}));
    ASSERT_TRUE(play.abort_link(jumper));
    EXPECT_LT(apart(play.at(jumper), {x < 2 ? 0.0F : 4.0F, 0, 5}), 0.05F);
    EXPECT_FALSE(play.crossing(jumper));
    if (x < 2) {
      run_until_on_link(play, jumper);
      animate(play, jumper);
    }
    play.finish(10);
    EXPECT_EQ(count_told(play, EventType::link_started), x < 2 ? 2U : 1U);
    EXPECT_EQ(count_told(play, EventType::link_ended), x < 2 ? 2U : 1U);
    EXPECT_EQ(count_told(play, EventType::arrived), 1U);
  }
}

TEST(Links, AVerticalLinkIsClimbed) {
  for (const bool manual : {true, false}) {
    Play play(slabs({{-10, -5, 10, 5}, {-10, -5, 10, 5, 6}}, {{.start = {}, .end = {0, 6, 0}}}));
    const AgentId climber = play.send({-5, 0, 0}, {-5, 6, 0}, {.manual_links = manual});
    run_until_on_link(play, climber);
    if (manual) animate(play, climber);
    play.finish(10, [&] { ASSERT_NEAR(apart(play.agent(climber)->facing, {}), 1, 1e-3F); });
    EXPECT_EQ(play.told(climber),
              (Told{EventType::link_started, EventType::link_ended, EventType::arrived}));
    EXPECT_EQ(play.at(climber).y, 6);
  }
}

TEST(Links, EverybodyCrossesOneLinkAtAnyRadiusAndTimeStep) {
  for (const int columns : {1, 6}) {
    for (const float radius : {0.1F, 0.6F}) {
      for (const float dt : {1.0F / 60, tick, 0.1F}) {
        Play play(chasm());
        for (const Vec3 start : block({-8, 0, 0}, columns, columns == 1 ? 1 : 5, 1.5F)) {
          play.send(start, {start.x + 28, 0, start.z}, {.radius = radius});
        }
        play.finish(90, {}, dt);
        EXPECT_EQ(count_told(play, EventType::arrived), play.agent_count()) << radius << " " << dt;
        EXPECT_EQ(count_told(play, EventType::link_ended), play.agent_count());
      }
    }
  }
}

NavMesh parallel_links(int count) {
  std::vector<LinkDef> links;
  for (const Vec3 at : block({}, 1, count, 3)) links.push_back({at, {4, 0, at.z}});
  return slabs({{-30, -15, 0, 15}, {4, -15, 40, 15}}, links);
}

TEST(Links, NobodyLandsOnAnother) {
  Play play(chasm());
  play.add({4, 0, 0}).value();
  for (const Vec3 at : block({-10, 0, 0}, 4, 5, 1.5F)) play.send(at, {7, 0, 0});
  play.finish(90, [&] {
    for (const AgentInfo& a : play.agents()) {
      for (const AgentInfo& b : play.agents()) {
        if (a.id == b.id || a.state == AgentState::on_link || b.state == AgentState::on_link)
          continue;
        ASSERT_GT(apart(a.position, b.position), 0.8F);
      }
    }
  });
  EXPECT_EQ(count_told(play, EventType::arrived), 20U);
}

TEST(Links, ACrowdSharesOutParallelOnes) {
  const auto seconds_over = [](int links) {
    Play play(parallel_links(links));
    for (const Vec3 at : block({-15, 0, 0}, 10, 4, 1.5F)) play.send(at, {30, 0, 0});
    while (play.time < 90 && count_told(play, EventType::link_ended) < 40) play.run(0.5F);
    return play.time;
  };
  EXPECT_LT(seconds_over(5), 0.7F * seconds_over(1));
}

TEST(Links, OneOnWhoseStartAnImmovableAgentStandsIsShut) {
  Play play(parallel_links(3));
  play.add({}, {.immovable = true}).value();
  const AgentId id = play.send({-10, 0, 0}, {10, 0, 0});
  EXPECT_LT(play.finish(30), 12);
  EXPECT_EQ(play.told(id),
            (Told{EventType::link_started, EventType::link_ended, EventType::arrived}));
  EXPECT_GT(std::fabs(play.history[1].position.z), 2.9F);
}

}  // namespace
}  // namespace throng::test
