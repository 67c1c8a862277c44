// Queues and jams at doors.
#include <gtest/gtest.h>

#include <algorithm>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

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

TEST(Congestion, AJamSendsSomeToASecondDoorWithoutFlipFlopping) {
  const auto time_through = [](bool go_round) {
    Play play(two_doors());
    std::vector<AgentId> ids;
    for (const Vec3 start : block({-14, 0, -4}, 10, 10, 1.5F)) {
      ids.push_back(play.send(start, {start.x + 32, 0, start.z}, {.go_round = go_round}));
    }
    std::vector<int> changes(ids.size());
    std::vector<bool> by_far_door(ids.size());
    const float took = play.finish(120, [&] {
      for (std::size_t k = 0; k < ids.size(); ++k) {
        if (play.at(ids[k]).x > -1 || play.path(ids[k])->status == PathStatus::planning) continue;
        const bool far = heads_through(play, ids[k], far_door);
        changes[k] += far != by_far_door[k] ? 1 : 0;
        by_far_door[k] = far;
      }
    });
    EXPECT_EQ(count_told(play, EventType::arrived), ids.size());
    EXPECT_LE(std::ranges::max(changes), 2);
    if (go_round) {
      EXPECT_GE(std::count(by_far_door.begin(), by_far_door.end(), true), 20);
    }
    return took;
  };
  EXPECT_LT(time_through(true), 0.9F * time_through(false));
}

TEST(Congestion, LongQueuesAtBothSidesOfADoorNeitherGiveUpNorCrushAnyone) {
  Play play(slabs({{-40, -10, -2, 10}, {-2, -1.2F, 2, 1.2F}, {2, -10, 40, 10}}));
  for (const float side : {-1.0F, 1.0F}) {
    for (const Vec3 start : block({14 * side, 0, 0}, 11, 11, 1.4F)) {
      play.send(start, {-30 * side, 0, 0});
    }
  }
  float deepest = 0;
  int steps = 0;
  play.finish(120, [&] {
    if (++steps % 15 == 0) deepest = std::max(deepest, play.deepest_overlap());
  });
  EXPECT_EQ(count_told(play, EventType::arrived), 242U);
  EXPECT_LT(deepest, 0.2F);
}

TEST(Congestion, ADoorWorksAlikeInCentimetresAndFarFromTheOrigin) {
  const DoorRun plain = leave_by_door(1, 0);
  // Who is last through the door is chance, and moves the end of one run by a few seconds.
  const float others = leave_by_door(1, 0, -14.9F).seconds + leave_by_door(1, 0, -15.1F).seconds;
  EXPECT_LT((plain.seconds + others) / 3, 46);
  for (const DoorRun& other : {leave_by_door(100, 0), leave_by_door(1, 20000)}) {
    EXPECT_NEAR(other.seconds, plain.seconds, 0.12F * plain.seconds);
    EXPECT_LT(other.deepest, 0.15F);
  }
}

TEST(Congestion, AQueueAtADoorDoesNotRestBeforeItIsThrough) {
  Play play(slabs({{-20, -10, -1, 10}, {-1, -0.5F, 1, 0.5F}, {1, -10, 20, 10}}));
  for (const Vec3 start : block({-8, 0, 0}, 6, 6, 1.5F)) play.send(start, {7, 0, 0});
  EXPECT_LT(play.finish(60), 60);
  for (const AgentInfo& agent : play.agents()) EXPECT_GT(agent.position.x, 1);
}

}  // namespace
}  // namespace throng::test
