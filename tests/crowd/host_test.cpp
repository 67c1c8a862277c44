// The host's hand: positions, pauses, knock-backs, facings and links.
#include <gtest/gtest.h>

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

TEST(Host, B13_FeedingBackTheSamePositionChangesNothing) {
  EXPECT_EQ(plain_walk(), walk_with([](Play& play, AgentId id, std::size_t) {
              EXPECT_TRUE(play.set_position(id, play.at(id)));
            }));
}

TEST(Host, B13_AnOrderSurvivesNoise) {
  const auto track = walk_with([](Play& play, AgentId id, std::size_t step) {
    const float angle = 2.4F * static_cast<float>(step);
    const Vec3 at = play.at(id);
    EXPECT_TRUE(
        play.set_position(id, {at.x + 0.05F * std::cos(angle), 0, at.z + 0.05F * std::sin(angle)}));
    EXPECT_TRUE(step < 3 || play.state(id) != AgentState::planning);
  });
  EXPECT_LT(track.size(), plain_walk().size() + 30);
}

TEST(Host, B13_AnOrderSurvivesAKnockBackAndATeleport) {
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

TEST(Host, ATeleportedAgentIsAtRestAndPlansAgain) {
  walk_with([](Play& play, AgentId id, std::size_t step) {
    if (step != 60) return;
    EXPECT_TRUE(play.teleport(id, {-5, 1, 15}));
    EXPECT_EQ(play.at(id), (Vec3{-5, 0, 15}));
    EXPECT_EQ(play.speed(id), 0);
  });
}

TEST(Host, APausedAgentStandsAndThenCarriesOn) {
  const auto track = walk_with([](Play& play, AgentId id, std::size_t step) {
    if (step == 60 || step == 150) {
      EXPECT_TRUE(step == 60 ? play.pause(id) : play.resume(id));
    }
    EXPECT_TRUE(step <= 60 || step >= 150 || play.state(id) == AgentState::paused);
  });
  ASSERT_GT(track.size(), 150U);
  EXPECT_EQ(track[75], track[149]);
}

TEST(Host, ALongPauseIsNotBeingStuck) {
  Play play(open_field());
  const AgentId walker = play.send({}, {10, 0, 0});
  ASSERT_TRUE(play.pause(walker));
  play.run(60);
  EXPECT_EQ(play.at(walker), Vec3{});
  ASSERT_TRUE(play.resume(walker));
  play.finish(5);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(Host, AKnockBackCarriesAnAgentItsDistanceInItsTime) {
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

TEST(Host, AWallOrAnObstacleCutsAKnockBackShortWithOneEvent) {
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

TEST(Host, B14_AFacingTurnsNoFasterThanItsLimit) {
  Play play(open_field());
  const AgentId walker = play.send({}, {10, 0, 0}, {.turn_speed = pi});
  const auto facing = [&] { return bearing(play.agent(walker)->facing, {}); };
  float last = facing();
  const auto watch = [&] {
    ASSERT_LE(angle_between(facing(), last), pi * tick + 1e-3F);
    last = facing();
  };
  play.run(2, watch);
  play.move_to(walker, {-10, 0, 0}).value();
  play.finish(10, watch);
  EXPECT_LT(angle_between(facing(), pi), 0.05F);
  EXPECT_LT(apart(play.at(walker), {-10, 0, 0}), 0.1F);

  ASSERT_TRUE(play.face(walker, {0, 0, 5}));
  play.run(0.6F, watch);
  EXPECT_LT(angle_between(facing(), pi / 2), 0.01F);
}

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

TEST(Host, B15_OthersWaitWhileTheHostAnimatesALink) {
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

TEST(Host, B15_AfterAnAbortAnAgentPlansFromWhereItIs) {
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

TEST(Host, B15_AVerticalLinkIsClimbed) {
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

TEST(Host, B16_EverybodyCrossesOneLink) {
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

TEST(Host, BadCallsAreRefusedByNameAndChangeNothing) {
  Play play(two_doors());
  const AgentId walker = play.send({-9, 0, 0}, {9, 0, 0});
  const AgentId other = *play.add({-9, 0, 5});
  const AgentId player = *play.add({-9, 0, 9}, {.host_moved = true});
  const AgentId gone = *play.add({-5, 0, 5});
  const ObstacleId crate = *play.add_obstacle({.base = {9, 0, 9}, .radius = 1});
  ASSERT_TRUE(play.remove(gone));
  play.run(0.5F);
  const std::uint64_t before = play.state_hash();
  const auto refused = [&](const auto& result, ErrorCode code, const std::string& word = "") {
    ASSERT_FALSE(result) << word;
    EXPECT_EQ(result.error().code, code) << result.error().message;
    EXPECT_NE(result.error().message.find(word), std::string::npos) << result.error().message;
    EXPECT_EQ(play.state_hash(), before) << result.error().message;
  };
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  constexpr ErrorCode stale = ErrorCode::stale_handle;
  const Vec3 nowhere{NAN, 0, 0};
  std::vector<AgentId> found;

  refused(play.add({}, {.priority = 1001}), invalid, "priority");
  refused(play.set_def(walker, {.turn_speed = -1}), invalid, "turn_speed");
  refused(play.chase(walker, other, {.arc = -1}), invalid, "arc");
  refused(play.chase(walker, other, {.arc_direction = nowhere}), invalid, "arc_direction");
  refused(play.chase(walker, other, {.leash = NAN}), invalid, "leash");
  refused(play.chase(walker, other, {.leash = 5, .post = nowhere}), invalid, "post");
  refused(play.follow(walker, walker), invalid, "itself");
  refused(play.follow(walker, gone), stale);
  refused(play.follow(walker, other, {.behind = INFINITY}), invalid, "behind");
  refused(play.move_to(player, {}), invalid, "host");
  refused(play.move_group(std::vector{walker, gone}, {}), stale);
  refused(play.move_group(std::vector{walker, other, walker}, {}), invalid, "twice");
  refused(play.move_group(std::vector{walker, player}, {}), invalid, "host");
  refused(play.move_group({}, {}), invalid);
  refused(play.move_group(std::vector{walker}, nowhere), invalid, "goal");
  refused(play.set_position(walker, nowhere), invalid, "position");
  refused(play.teleport(walker, nowhere), invalid, "position");
  refused(play.teleport(gone, {}), stale);
  refused(play.face(walker, {}), invalid, "direction");
  refused(play.pause(gone), stale);
  refused(play.resume(gone), stale);
  refused(play.knock_back(walker, nowhere, 1), invalid, "displacement");
  refused(play.knock_back(walker, {1, 0, 0}, -1), invalid, "seconds");
  refused(play.crossing(gone), stale);
  EXPECT_FALSE(play.finish_link(walker));
  EXPECT_FALSE(play.abort_link(walker));
  refused(play.add_obstacle({.radius = -1}), invalid, "radius");
  refused(play.move_obstacle(crate, {.radius = 1, .yaw = NAN}), invalid, "yaw");
  refused(play.remove_obstacle({}), stale);
  refused(play.add_door({}), invalid);
  refused(play.add_door(std::vector<PolygonRef>{near_door, 99}), stale, "99");
  refused(play.set_door_open({}, false), stale);
  refused(play.remove_door({}), stale);
  refused(play.find_agents({.base = nowhere, .radius = 1}, found), invalid, "base");
  refused(play.find_path({}, {}, {.radius = -1}), invalid, "radius");
  refused(play.raycast({500, 0, 0}, {}), ErrorCode::off_mesh);
  EXPECT_FALSE(play.walking_distance({}, {}, {.filter = {9}}));
}

}  // namespace
}  // namespace throng::test
