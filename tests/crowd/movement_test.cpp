// How agents walk, alone and past each other.
#include <gtest/gtest.h>

#include <cmath>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Movement, A1_AStraightWalkDoesNotDrift) {
  Play play(open_field());
  const AgentId walker = play.send({-12, 0, -9}, {12, 0, 9});
  play.run(0.1F);
  play.finish(12, [&] {
    const AgentInfo info = *play.agent(walker);
    ASSERT_LT(std::fabs(0.6F * info.position.x - 0.8F * info.position.z), 0.001F);
    ASSERT_LT(apart(info.facing, {0.8F, 0, 0.6F}), 0.001F);
  });
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(Movement, A2_AFastAgentDoesNotOvershoot) {
  Play play(open_field());
  const AgentId walker = play.send({0, 0, 0}, {30, 0, 0}, {.max_speed = 8});
  play.run(8, [&] { ASSERT_LT(play.at(walker).x, 30.05F); });
  EXPECT_NEAR(play.at(walker).x, 30, 0.05F);
}

TEST(Movement, A3_InstantAccelerationTakesDistanceOverSpeed) {
  Play play(open_field());
  play.send({0, 0, 0}, {10, 0, 0}, {.max_speed = 5, .acceleration = 1000});
  EXPECT_NEAR(play.finish(5), 2, 2 * tick);
}

void expect_tidy_walk(const NavMesh& mesh, Vec3 from, Vec3 to, const AgentDef& def) {
  Play play(mesh);
  const AgentId walker = play.send(from, to, def);
  float walked = 0;
  AgentInfo last = *play.agent(walker);
  play.finish(30, [&] {
    const AgentInfo now = *play.agent(walker);
    walked += apart(last.position, now.position);
    EXPECT_GE(last.velocity.x * now.velocity.x + last.velocity.z * now.velocity.z, -1e-3F);
    last = now;
  });
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  EXPECT_LT(walked, 1.05F * mesh.find_path(from, to)->length);
}

TEST(Movement, A4_NarrowDoorsAndCornersAreTakenTidily) {
  const NavMesh door =
      slabs({{-20, -20, -0.8F, 20}, {-0.8F, -0.3F, 0.8F, 0.3F}, {0.8F, -20, 20, 20}});
  const NavMesh corner = slabs({{-12, -2, 2, 0}, {0, 0, 2, 12}});
  for (const float acceleration : {8.0F, 20.0F, 100.0F, 1000.0F}) {
    for (const bool smooth : {true, false}) {
      SCOPED_TRACE(testing::Message() << acceleration << (smooth ? " smooth" : " straight"));
      const AgentDef def{.acceleration = acceleration, .anticipate_turns = smooth};
      expect_tidy_walk(door, {-8, 0, -8}, {8, 0, 8}, def);
      expect_tidy_walk(door, {-8, 0, -8}, {8, 0, -8}, def);
      expect_tidy_walk(corner, {-10, 0, -1}, {1, 0, 10}, def);
    }
  }
}

TEST(Movement, A5_AgentsOnExactAxesPassOnTheRight) {
  const std::vector<Vec3> starts{{-8, 0, 0}, {8, 0, 0}, {0, 0, -8}, {0, 0, 8}};
  for (const std::size_t count : {2U, 4U}) {
    Play play(open_field());
    std::vector<AgentId> ids;
    for (std::size_t k = 0; k < count; ++k) {
      ids.push_back(play.send(starts[k], {-starts[k].x, 0, -starts[k].z}));
    }
    std::vector<float> rightmost(count);
    const float took = play.finish(20, [&] {
      EXPECT_LT(play.deepest_overlap(), 0.1F);
      for (std::size_t k = 0; k < count; ++k) {
        const Vec3 at = play.at(ids[k]);
        const float aside = (at.x * starts[k].z - at.z * starts[k].x) / 8;
        if (std::fabs(aside) > std::fabs(rightmost[k])) rightmost[k] = aside;
      }
    });
    EXPECT_LT(took, 8);
    for (const float aside : rightmost) EXPECT_GT(aside, 0.3F) << count;
  }
}

TEST(Movement, A6_TwoOnOnePointPartTheSameWayEveryTime) {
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

TEST(Movement, A7_OddTimeStepsScatterNobody) {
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

TEST(Movement, AFollowerDoesNotRunIntoOneWhomAWallHasStopped) {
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

TEST(Movement, A12_WallsAndFloorsKeepAgentsFromEachOther) {
  const NavMesh rooms = slabs({{-20, -5, 20, -0.1F}, {-20, 0.1F, 20, 5}, {-20, -5, 20, 5, 3}}, {},
                              {.agent_radius = 0});
  const auto track = [&](const std::vector<Vec3>& others) {
    Play play(rooms);
    const AgentId walker = play.send({-10, 0, -0.5F}, {10, 0, -0.5F}, {.radius = 0.6F});
    for (const Vec3 start : others) play.send(start, {-10, start.y, start.z});
    std::vector<Vec3> points;
    play.run(8, [&] { points.push_back(play.at(walker)); });
    return points;
  };
  EXPECT_EQ(track({}), track({{10, 0, 0.5F}, {11.5F, 0, 0.5F}, {13, 0, 0.5F}}));
  EXPECT_EQ(track({}), track({{10, 3, -0.5F}, {11.5F, 3, -0.5F}, {13, 3, -0.5F}}));
}

struct DoorRun {
  float seconds = 0;
  float deepest = 0;
};

DoorRun leave_by_door(float unit, float offset, float start_x = -15) {
  const auto slab = [&](float x0, float z0, float x1, float z1) {
    return Slab{x0 * unit + offset, z0 * unit + offset, x1 * unit + offset, z1 * unit + offset};
  };
  Play play(slabs({slab(-40, -15, -1, 15), slab(-1, -0.8F, 1, 0.8F), slab(1, -15, 40, 15)}, {},
                  {0.4F * unit, 2 * unit, 0.8F * unit}));
  const AgentDef def{0.4F * unit, 2 * unit, 3.5F * unit, 8 * unit};
  const auto starts = block({start_x * unit + offset, 0, offset}, 20, 10, 1.2F * unit);
  const auto goals = block({20 * unit + offset, 0, offset}, 20, 10, 1.8F * unit);
  for (std::size_t k = 0; k < starts.size(); ++k) play.send(starts[k], goals[k], def);
  DoorRun run;
  while (play.finish(0.5F) > 0 && play.time < 90) {
    run.deepest = std::max(run.deepest, play.deepest_overlap());
  }
  run.seconds = play.time;
  return run;
}

TEST(Movement, A14_ADoorWorksAlikeInCentimetresAndFarFromTheOrigin) {
  const DoorRun plain = leave_by_door(1, 0);
  // Who is last through the door is chance, and moves the end of one run by a few seconds.
  const float others = leave_by_door(1, 0, -14.9F).seconds + leave_by_door(1, 0, -15.1F).seconds;
  EXPECT_LT((plain.seconds + others) / 3, 46);
  for (const DoorRun& other : {leave_by_door(100, 0), leave_by_door(1, 20000)}) {
    EXPECT_NEAR(other.seconds, plain.seconds, 0.12F * plain.seconds);
    EXPECT_LT(other.deepest, 0.15F);
  }
}

TEST(Movement, A16_AMoverSidestepsOneWhoStandsOnItsLine) {
  Play play(open_field());
  const AgentId mover = play.send({-10, 0, 0}, {10, 0, 0});
  play.add({0, 0, 3}).value();
  play.finish(10, [&] { ASSERT_EQ(play.at(mover).z, 0); });

  const AgentId stander = *play.add({0, 0, 0});
  play.move_to(mover, {-10, 0, 0}).value();
  float widest_angle = 0;
  float least_pace = 100;
  play.finish(10, [&] {
    const AgentInfo info = *play.agent(mover);
    if (std::fabs(info.position.x) > 7) return;
    widest_angle = std::max(widest_angle, std::fabs(std::atan2(info.velocity.z, -info.velocity.x)));
    least_pace = std::min(least_pace, -info.velocity.x);
  });
  EXPECT_GT(widest_angle, 0.1F);
  EXPECT_LT(widest_angle, 0.8F);
  EXPECT_LT(least_pace, 3.45F);
  EXPECT_LT(apart(play.at(mover), {-10, 0, 0}), 0.05F);
  EXPECT_LT(apart(play.at(stander), {}), 0.1F);
}

TEST(Movement, AHeavyAgentIsPushedLessThanALightOne) {
  Play play(open_field());
  const AgentId heavy = *play.add({0, 0, 0}, {.mass = 20});
  const AgentId light = *play.add({0.6F, 0, 0});
  play.run(1);
  EXPECT_LT(5 * apart(play.at(heavy), {}), apart(play.at(light), {0.6F, 0, 0}));
}

TEST(Movement, ASmallAgentGetsThroughLargeOnesWhoStandAbout) {
  Play play(slabs({{-20, -3, 20, 3}}, {}, {.agent_radius = 0.8F}));
  for (const Vec3 place : block({}, 3, 4, 1.9F))
    play.add(place, {.radius = 0.8F, .holds_post = true}).value();
  const AgentId small = play.send({-10, 0, 0}, {10, 0, 0}, {.radius = 0.35F});
  EXPECT_LT(play.finish(15), 15);
  EXPECT_EQ(play.told(small), Told{EventType::arrived});
}

TEST(Movement, AnAgentPushedOffItsGoalGoesBackWithoutAnotherEvent) {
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

TEST(Movement, AQueueAtADoorDoesNotRestBeforeItIsThrough) {
  Play play(slabs({{-20, -10, -1, 10}, {-1, -0.5F, 1, 0.5F}, {1, -10, 20, 10}}));
  for (const Vec3 start : block({-8, 0, 0}, 6, 6, 1.5F)) play.send(start, {7, 0, 0});
  EXPECT_LT(play.finish(60), 60);
  for (const AgentInfo& agent : play.agents()) EXPECT_GT(agent.position.x, 1);
}

TEST(Movement, SeparationWidensTheGapBetweenTwoWhoWalkTogether) {
  const auto gap_half_way = [](bool separate) {
    Play play(open_field());
    const AgentId left = play.send({-20, 0, -0.7F}, {20, 0, -0.7F}, {.separate = separate});
    const AgentId right = play.send({-20, 0, 0.7F}, {20, 0, 0.7F}, {.separate = separate});
    play.run(5);
    const float gap = apart(play.at(left), play.at(right));
    EXPECT_LT(play.finish(15), 15);
    return gap;
  };
  EXPECT_NEAR(gap_half_way(false), 1.4F, 0.01F);
  EXPECT_GT(gap_half_way(true), 2.5F);
}

TEST(Movement, EveryKindOfPresetGetsTwoPastEachOther) {
  const std::vector<std::pair<AvoidanceDef, std::size_t>> presets{
      {{}, 16},
      {{.directions = 7, .rings = 3, .depth = 3, .bias = 0.3F}, 21 + 2 * 8},
      {{.pattern = SamplePattern::grid, .grid_size = 5}, 21}};
  for (const auto& [preset, sample_count] : presets) {
    Play play(open_field());
    const AgentDef def{.avoidance = *play.add_avoidance(preset)};
    const AgentId first = play.send({-6, 0, 0}, {6, 0, 0}, def);
    play.send({6, 0, 0}, {-6, 0, 0}, def);
    std::size_t most_samples = 0;
    const float took = play.finish(10, [&] {
      EXPECT_LT(play.deepest_overlap(), 0.05F);
      most_samples = std::max(most_samples, play.inspect(first)->samples.size());
    });
    EXPECT_LT(took, 5);
    EXPECT_EQ(most_samples, sample_count);
  }
}

}  // namespace
}  // namespace throng::test
