// Orders, their options, and the one event that ends each.
#include <gtest/gtest.h>

#include <cmath>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Orders, A9_APatrolGetsOneEventALeg) {
  const std::vector<Vec3> posts{{10, 0, 0}, {10, 0, 10}, {0, 0, 10}, {0, 0, 0}};
  for (const float speed : {2.0F, 5.0F, 10.0F, 20.0F}) {
    Play play(open_field());
    const AgentId guard = *play.add({}, {.max_speed = speed});
    std::size_t leg = 0;
    OrderId order = *play.move_to(guard, posts[0]);
    play.run(60, [&] {
      for (const Event& event : play.events()) {
        EXPECT_EQ(event.type, EventType::arrived);
        EXPECT_EQ(event.order, order);
        EXPECT_LT(apart(event.position, posts[leg % 4]), 0.1F);
        if (++leg < 8) order = *play.move_to(guard, posts[leg % 4]);
      }
    });
    EXPECT_EQ(leg, 8U) << speed;
  }
}

TEST(Orders, ARoutePassesItsPointsWithoutStopping) {
  Play play(open_field());
  const AgentId walker = *play.add({});
  const std::vector<Vec3> points{{10, 0, 0}, {20, 0, 5}, {30, 0, 0}};
  const OrderId order = *play.follow_route(walker, points, {.pass_distance = 1});
  float nearest_middle = 100;
  play.run(1);
  play.finish(15, [&] {
    nearest_middle = std::min(nearest_middle, apart(play.at(walker), points[1]));
    EXPECT_TRUE(play.at(walker).x > 28 || play.speed(walker) > 2.5F);
  });
  EXPECT_LE(nearest_middle, 1);
  ASSERT_EQ(play.told(walker), Told{EventType::arrived});
  EXPECT_EQ(play.history[0].order, order);
  EXPECT_LT(apart(play.at(walker), points[2]), 0.05F);
}

TEST(Orders, QueuedOrdersRunInTurnAndAreReplacedTogether) {
  Play play(open_field());
  const AgentId walker = *play.add({});
  const OrderId first = *play.move_to(walker, {3, 0, 0});
  const std::vector<Vec3> points{{3, 0, 20}, {20, 0, 20}};
  const OrderId second = *play.follow_route(walker, points, {.queue = true});
  const OrderId third = *play.hold_velocity(walker, {1, 0, 0}, {.queue = true});
  play.run(3);
  EXPECT_EQ(play.agent(walker)->order, second);
  ASSERT_TRUE(play.stop(walker));
  play.run(1);
  ASSERT_EQ(play.told(walker),
            (Told{EventType::arrived, EventType::replaced, EventType::replaced}));
  EXPECT_EQ(play.history[0].order, first);
  EXPECT_EQ(play.history[1].order, second);
  EXPECT_EQ(play.history[2].order, third);
  EXPECT_EQ(play.state(walker), AgentState::idle);
  EXPECT_EQ(play.speed(walker), 0);
}

TEST(Orders, OptionsStopShortOrRefuse) {
  Play play(slabs({{0, 0, 30, 10}, {40, 0, 50, 10}}));
  const AgentId short_stop = *play.add({1, 0, 1});
  const AgentId leashed = *play.add({1, 0, 5});
  const AgentId all_or_nothing = *play.add({1, 0, 9});
  play.move_to(short_stop, {21, 0, 1}, {.stop_distance = 5}).value();
  play.move_to(leashed, {21, 0, 5}, {.max_length = 19}).value();
  play.move_to(all_or_nothing, {45, 0, 9}, {.partial = false}).value();
  play.finish(10);
  EXPECT_NEAR(play.at(short_stop).x, 16, 0.05F);
  EXPECT_EQ(play.told(leashed), Told{EventType::too_far});
  EXPECT_EQ(play.told(all_or_nothing), Told{EventType::blocked});
  EXPECT_EQ(play.state(all_or_nothing), AgentState::blocked);
  EXPECT_EQ(play.at(leashed).x, 1);
}

TEST(Orders, ARepeatedOrderTakesItsNewStopDistance) {
  Play play(slabs({{0, 0, 40, 10}}));
  const AgentId large = play.send({5, 0, 5}, {39.8F, 0, 5}, {.radius = 1.5F});
  play.run(1);
  play.move_to(large, {39.8F, 0, 5}, {.stop_distance = 10}).value();
  play.finish(15);
  EXPECT_NEAR(play.at(large).x, 29.8F, 0.15F);
}

TEST(Orders, AnAgentThatIsTeleportedFromItsGoalIsIdle) {
  Play play(open_field());
  const AgentId walker = play.send({}, {2, 0, 0});
  play.finish(3);
  ASSERT_TRUE(play.teleport(walker, {30, 0, 0}));
  play.run(1);
  EXPECT_EQ(play.state(walker), AgentState::idle);
  EXPECT_EQ(play.at(walker), (Vec3{30, 0, 0}));
}

TEST(Orders, AHeldVelocityIsCappedAndSlidesAlongWalls) {
  Play play(slabs({{0, 0, 100, 4}}));
  const AgentId walker = *play.add({1, 0, 2});
  play.hold_velocity(walker, {40, 0, 30}).value();
  play.run(0.6F);
  EXPECT_LT(apart(play.agent(walker)->velocity, {2.8F, 0, 2.1F}), 0.01F);
  play.run(5);
  EXPECT_NEAR(play.at(walker).z, 4, 0.01F);
  EXPECT_GT(play.at(walker).x, 12);
}

TEST(Orders, AChaserKeepsUpRoundCornersUntilItsQuarryIsGone) {
  Play play(from_rows({"......", "####..", "......"}, 4));
  const AgentId quarry = play.send({6, 0, 2}, {2, 0, 10});
  const AgentId chaser = *play.add({1, 0, 2});
  play.chase(chaser, quarry, {.reach = 2}).value();
  play.run(16);
  EXPECT_NEAR(apart(play.at(chaser), play.at(quarry)), 2, 0.65F);
  EXPECT_EQ(play.state(chaser), AgentState::arrived);
  EXPECT_EQ(play.told(chaser), Told{});
  ASSERT_TRUE(play.remove(quarry));
  play.run(tick);
  EXPECT_EQ(play.told(chaser), Told{EventType::target_lost});
  EXPECT_EQ(play.state(chaser), AgentState::idle);
}

TEST(Orders, AChaseCanEndOnArrival) {
  Play play(open_field());
  const AgentId chaser = *play.add({});
  play.chase(chaser, *play.add({10, 0, 0}), {.end_on_arrival = true}).value();
  play.finish(6);
  EXPECT_EQ(play.told(chaser), Told{EventType::arrived});
  EXPECT_NEAR(play.at(chaser).x, 8.8F, 0.2F);
}

TEST(Orders, BadCallsAreRefusedAndChangeNothing) {
  Play play(open_field());
  const AgentId walker = play.send({}, {9, 0, 0});
  play.run(1);
  const std::uint64_t before = play.state_hash();
  EXPECT_EQ(play.add({}, {.radius = -1}).error().message,
            "radius is -1, but must be from 1e-06 to 1e+09");
  EXPECT_FALSE(play.add({NAN, 0, 0}));
  EXPECT_FALSE(play.set_def(walker, {.filter = {7}}));
  EXPECT_EQ(play.move_to(walker, {500, 0, 0}).error().code, ErrorCode::off_mesh);
  EXPECT_FALSE(play.move_to(walker, {}, {.stop_distance = NAN}));
  const std::vector<Vec3> points{{1, 0, 1}, {500, 0, 0}};
  EXPECT_TRUE(play.follow_route(walker, points).error().message.starts_with("route point 1:"));
  EXPECT_FALSE(play.follow_route(walker, {}));
  EXPECT_FALSE(play.chase(walker, walker));
  EXPECT_FALSE(play.hold_velocity(walker, {INFINITY, 0, 0}));
  EXPECT_EQ(play.stop({}).error().code, ErrorCode::stale_handle);
  EXPECT_FALSE(play.add_avoidance({.directions = 100, .rings = 3}));
  EXPECT_FALSE(play.set_filter({}, {.area_costs = {}}));
  EXPECT_EQ(play.state_hash(), before);

  Crowd misconfigured(play.mesh(), {.longest_step = 0});
  EXPECT_EQ(misconfigured.add({}).error().message, misconfigured.status().error().message);
}

TEST(Agents, A11_AnAgentIsPlacedOrSaysThatItIsOffTheMesh) {
  NavMesh mesh = slabs({{0, 0, 10, 10}});
  Play play(mesh);
  EXPECT_EQ(play.at(*play.add({5, 2, 5})), (Vec3{5, 0, 5}));
  EXPECT_EQ(play.at(*play.add({11, 0, 2})), (Vec3{10, 0, 2}));
  const AgentId walled_in = play.send({15, 0, 8}, {1, 0, 8});
  play.run(1);
  EXPECT_EQ(play.state(walled_in), AgentState::off_mesh);
  EXPECT_EQ(play.at(walled_in), (Vec3{15, 0, 8}));

  Play generous(mesh, {.placement_reach = {6, 1, 6}});
  EXPECT_EQ(generous.at(*generous.add({15, 0, 8})), (Vec3{10, 0, 8}));

  ASSERT_TRUE(put_slab(mesh, 1, {10, 0, 20, 10}));
  play.finish(8);
  EXPECT_EQ(play.told(walled_in),
            (Told{EventType::left_mesh, EventType::entered_mesh, EventType::arrived}));
}

TEST(Agents, A13_ANewAgentInheritsNothingFromOneRemovedOnALink) {
  Play play(slabs({{0, 0, 10, 10}, {16, 0, 26, 10}}, {{.start = {9, 0, 5}, .end = {17, 0, 5}}}));
  const AgentId old = play.send({7, 0, 5}, {25, 0, 5}, {.user_data = 42});
  play.run(1.8F);
  ASSERT_EQ(play.state(old), AgentState::on_link);
  ASSERT_TRUE(play.remove(old));
  const AgentId fresh = *play.add({2, 0, 2});
  play.run(3);
  EXPECT_EQ(fresh.index, old.index);
  EXPECT_EQ(play.at(fresh), (Vec3{2, 0, 2}));
  EXPECT_EQ(play.state(fresh), AgentState::idle);
  EXPECT_EQ(play.agent(fresh)->user_data, 0U);
  EXPECT_EQ(play.told(fresh), Told{});
  EXPECT_EQ(play.told(old), (Told{EventType::link_started, EventType::replaced}));
  EXPECT_EQ(play.move_to(old, {}).error().code, ErrorCode::stale_handle);
}

TEST(Agents, SettingsCanBeReadBackAndChanged) {
  Play play(open_field());
  const AgentId walker = play.send({-40, 0, 0}, {40, 0, 0}, {.user_data = 9, .separate = true});
  AgentDef def = *play.def(walker);
  EXPECT_TRUE(def.separate);
  EXPECT_EQ(def.braking, 0);
  def.max_speed = 7;
  play.run(1);
  ASSERT_TRUE(play.set_def(walker, def));
  play.run(1);
  EXPECT_NEAR(play.speed(walker), 7, 1e-3F);
  EXPECT_EQ(play.agent(walker)->user_data, 9U);
}

TEST(Agents, NeighboursAreTheTrueNearestEvenInAPack) {
  Play play(open_field());
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const float radius = seed % 100 == 0 ? 2.5F : 0.3F;
    play.add(play.mesh().random_point_near({}, 9, seed)->position, {.radius = radius}).value();
  }
  for (int round = 0; round < 2; ++round, play.run(tick)) {
    for (const AgentInfo& agent : play.agents()) {
      std::vector<float> gaps;
      for (const AgentInfo& other : play.agents()) {
        const float gap = apart(agent.position, other.position) - agent.radius - other.radius;
        if (other.id != agent.id) gaps.push_back(gap);
      }
      std::partial_sort(gaps.begin(), gaps.begin() + 10, gaps.end());
      const std::vector<Neighbour> found = play.inspect(agent.id)->neighbours;
      ASSERT_EQ(found.size(), 10U);
      for (std::size_t k = 0; k < found.size(); ++k) ASSERT_NEAR(found[k].gap, gaps[k], 1e-3F);
    }
  }
}

TEST(Agents, InspectionShowsWallsAndScoredSamples) {
  Play play(slabs({{0, 0, 30, 4}}));
  const AgentId walker = play.send({10, 0, 2}, {25, 0, 2});
  const AgentId stander = *play.add({14, 0, 2});
  play.run(2 * tick);
  const std::uint64_t before = play.state_hash();
  const AgentInspection seen = *play.inspect(walker);
  EXPECT_EQ(play.state_hash(), before);
  EXPECT_EQ(seen.walls.size(), 2U);
  EXPECT_EQ(seen.neighbours.at(0).agent, stander);
  EXPECT_NEAR(seen.samples.at(0).time_to_impact, 0.8F, 0.05F);
  EXPECT_GT(seen.chosen_velocity.z, 0);
  for (const VelocitySample& sample : seen.samples) {
    EXPECT_NEAR(sample.wanted_cost + sample.current_cost + sample.side_cost + sample.impact_cost,
                sample.cost, 1e-4F);
  }
}

}  // namespace
}  // namespace throng::test
