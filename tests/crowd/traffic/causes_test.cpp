// An agent says why it does not get on, and who or what is to blame.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

/// Two rooms, joined at z = 0 by a lane that fits one. The lane is polygon 2.
NavMesh one_lane() { return slabs({{-20, -9, -4, 9}, {-4, -0.1F, 4, 0.1F}, {4, -9, 20, 9}}); }

Cause final_cause(Play& play, AgentId id) {
  EXPECT_LT(play.finish(40), 40);
  const Cause told = play.history.back().cause;
  const Cause shown = play.agent(id)->cause;
  EXPECT_EQ(std::tie(told.reason, told.agent, told.door, told.obstacle),
            std::tie(shown.reason, shown.agent, shown.door, shown.obstacle));
  return told;
}

TEST(Causes, AnAgentThatGetsOnHasNone) {
  Play play(one_lane());
  const AgentId id = play.send({-15, 0, 5}, {15, 0, 5});
  play.finish(20, [&] { ASSERT_EQ(play.agent(id)->cause.reason, Reason::none); });
  EXPECT_EQ(play.told(id), Told{EventType::arrived});
}

TEST(Causes, AClosedDoorIsNamedForAsLongAsTheAgentStands) {
  Play play(one_lane());
  const DoorId door = door_on(play, 2);
  ASSERT_TRUE(play.set_door_open(door, false));
  const AgentId id = play.send({-15, 0, 5}, {15, 0, 5});
  const Cause cause = final_cause(play, id);
  EXPECT_EQ(cause.reason, Reason::door);
  EXPECT_EQ(cause.door, door);
  play.run(3);
  EXPECT_NEAR(play.agent(id)->cause.seconds, cause.seconds + 3, 0.1F);
  play.move_to(id, {-15, 0, 0}).value();
  EXPECT_EQ(play.agent(id)->cause.reason, Reason::none);
}

TEST(Causes, AnObstacleInTheOnlyLaneIsNamed) {
  Play play(one_lane());
  const ObstacleId crate = *play.add_obstacle({.base = {0, 0, 0}, .height = 2, .radius = 0.5F});
  const Cause cause = final_cause(play, play.send({-15, 0, 5}, {15, 0, 5}));
  EXPECT_EQ(cause.reason, Reason::obstacle);
  EXPECT_EQ(cause.obstacle, crate);
}

TEST(Causes, ABodyThatWillNotMoveIsNamedEvenWithoutGoRound) {
  for (const AgentDef& plug : {AgentDef{.immovable = true}, AgentDef{.host_moved = true}}) {
    Play play(one_lane());
    const AgentId guard = *play.add({0, 0, 0}, plug);
    const Cause cause = final_cause(play, play.send({-15, 0, 5}, {15, 0, 5}, {.go_round = false}));
    EXPECT_EQ(play.history.back().type, EventType::blocked);
    EXPECT_EQ(cause.reason, Reason::agent);
    EXPECT_EQ(cause.agent, guard);
  }
}

TEST(Causes, AGiantIsTooWideWhereASmallAgentWouldPass) {
  Play play(one_lane());
  EXPECT_EQ(final_cause(play, play.send({-15, 0, 5}, {15, 0, 5}, {.radius = 1.5F})).reason,
            Reason::too_wide);
}

TEST(Causes, OneWithAVelocityBlamesWhatItPushesAgainst) {
  const auto cause_at = [](float z, float radius, bool is_open) {
    Play play(one_lane());
    const DoorId door = door_on(play, 2);
    EXPECT_TRUE(play.set_door_open(door, is_open));
    const AgentId id = *play.add({-10, 0, z}, {.radius = radius});
    play.hold_velocity(id, {2, 0, 0}).value();
    play.run(10);
    const Cause cause = play.agent(id)->cause;
    EXPECT_EQ(cause.door, cause.reason == Reason::door ? door : DoorId{});
    return cause.reason;
  };
  for (const float radius : {0.3F, 1.5F}) {
    EXPECT_EQ(cause_at(5, radius, true), Reason::no_way) << radius;
    EXPECT_EQ(cause_at(0, radius, false), Reason::door) << radius;
  }
  EXPECT_EQ(cause_at(0, 1.5F, true), Reason::too_wide);
}

TEST(Causes, ThoseAtTheRimOfAJamDoNotBlameTheFloor) {
  Play play(two_doors());
  std::vector<AgentId> ids;
  for (const Vec3 east : block({9.5F, 0, 4.5F}, 10, 20, 1)) {
    const Vec3 west{-east.x, 0, east.z};
    ids.push_back(play.send(east, west, {.radius = 0.3F}));
    ids.push_back(play.send(west, east, {.radius = 0.3F}));
  }
  int in_crowd = 0;
  for (int look = 0; look < 100; ++look) {
    play.run(0.25F);
    for (const AgentId id : ids) {
      const Reason reason = play.agent(id)->cause.reason;
      ASSERT_NE(reason, Reason::no_way);
      ASSERT_NE(reason, Reason::too_wide);
      in_crowd += reason == Reason::crowd ? 1 : 0;
    }
  }
  EXPECT_GT(in_crowd, 1000);
}

TEST(Causes, AnIslandHasNoWayAndALongPathIsTooFar) {
  Play play(slabs({{-20, -9, 0, 9}, {4, -9, 20, 9}}));
  const AgentId id = play.send({-15, 0, 0}, {15, 0, 0});
  EXPECT_EQ(final_cause(play, id).reason, Reason::no_way);
  play.move_to(id, {-19, 0, 0}, {.max_length = 5}).value();
  EXPECT_EQ(final_cause(play, id).reason, Reason::too_far);
}

TEST(Causes, OneWhoWaitsItsTurnNamesWhoIsInThePassage) {
  Play play(one_lane());
  const AgentId first = play.send({-6, 0, 0}, {15, 0, 5});
  const AgentId second = play.send({13, 0, 0}, {-15, 0, 5});
  play.run(2);
  ASSERT_EQ(play.state(second), AgentState::waiting);
  EXPECT_EQ(play.agent(second)->cause.reason, Reason::turn);
  EXPECT_EQ(play.agent(second)->cause.agent, first);
  play.finish(20);
  EXPECT_EQ(play.agent(second)->cause.reason, Reason::none);
}

TEST(Causes, ALastingOrderGoesOnAndSaysWhy) {
  Play play(one_lane());
  const AgentId player = *play.add({0, 0, 0}, {.host_moved = true});
  const AgentId id = *play.add({-10, 0, 0});
  play.chase(id, *play.add({15, 0, 0})).value();
  play.run(90);
  EXPECT_EQ(play.told(id), Told{});
  EXPECT_EQ(play.agent(id)->cause.agent, player);
  EXPECT_GT(play.agent(id)->cause.seconds, 80);
}

TEST(Causes, ASaveGameKeepsTheBlameAndAnotherCrowdOnlyTheReason) {
  Play play(one_lane());
  const DoorId door = door_on(play, 2);
  ASSERT_TRUE(play.set_door_open(door, false));
  const AgentId id = play.send({-15, 0, 5}, {15, 0, 5});
  play.run(10);
  Play loaded(play.mesh());
  ASSERT_TRUE(loaded.restore(play.save({.exact = false})));
  loaded.run(1);
  EXPECT_EQ(loaded.agent(id)->cause.door, door);
  EXPECT_NEAR(loaded.agent(id)->cause.seconds, play.agent(id)->cause.seconds + 1, 0.1F);
  Play other(play.mesh());
  const Cause cause = other.agent(other.import_agent(*play.export_agent(id))->agent)->cause;
  EXPECT_EQ(cause.reason, Reason::door);
  EXPECT_FALSE(cause.door);
}

}  // namespace
}  // namespace throng::test
