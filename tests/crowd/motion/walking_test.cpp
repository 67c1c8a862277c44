// How one agent speeds up, turns and stops.
#include <gtest/gtest.h>

#include <cmath>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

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

TEST(Walking, AStraightWalkDoesNotDrift) {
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

TEST(Walking, AFastAgentDoesNotOvershoot) {
  Play play(open_field());
  const AgentId walker = play.send({0, 0, 0}, {30, 0, 0}, {.max_speed = 8});
  play.run(8, [&] { ASSERT_LT(play.at(walker).x, 30.05F); });
  EXPECT_NEAR(play.at(walker).x, 30, 0.05F);
}

TEST(Walking, InstantAccelerationTakesDistanceOverSpeed) {
  Play play(open_field());
  play.send({0, 0, 0}, {10, 0, 0}, {.max_speed = 5, .acceleration = 1000});
  EXPECT_NEAR(play.finish(5), 2, 2 * tick);
}

TEST(Walking, NarrowDoorsAndCornersAreTakenWithoutReversingOrSwingingWide) {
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

TEST(Walking, AFacingTurnsNoFasterThanItsLimit) {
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

TEST(Walking, ShortStepsOnAHugePolygonNeverOverstateTheRoomToItsEdge) {
  for (const float speed : {0.3F, 1.0F, 3.5F}) {
    Play play(open_field(150));
    const AgentId walker = play.send({}, {140, 0, 0}, {.max_speed = speed});
    // Each step checks that invariant.
    play.run(4, {}, 0.001F);
    EXPECT_NEAR(play.at(walker).x, 4 * speed - speed * speed / 16, 0.05F);
  }
}

}  // namespace
}  // namespace throng::test
