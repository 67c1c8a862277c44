// Who makes way for whom, and who goes round.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(GiveWay, B7_TheHigherRankKeepsItsLine) {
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

TEST(GiveWay, B8_SmallOnesPartForALargeOneThatIgnoresThem) {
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

TEST(GiveWay, B9_IdleAgentsGoBackToTheirPosts) {
  // The walls leave no way round the block.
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

TEST(GiveWay, B10_AWalkerGoesRoundAnImmovableLineOrSaysThatItIsBlocked) {
  Play play(slabs({{-20, -5.5F, 20, 9.5F}}));
  std::vector<Vec3> places = block({}, 1, 10, 1.2F);
  std::vector<AgentId> line = add_all(play, places, {.immovable = true});
  const auto line_stands = [&] {
    for (std::size_t k = 0; k < line.size(); ++k) ASSERT_EQ(play.at(line[k]), places[k]);
  };
  const AgentId walker = play.send({-8, 0, -2}, {8, 0, -2});
  EXPECT_LT(play.finish(20, line_stands), 10);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});

  for (const float z : {6.6F, 7.8F, 9.0F}) {
    places.push_back({0, 0, z});
    line.push_back(*play.add(places.back(), {.immovable = true}));
  }
  play.move_to(walker, {-8, 0, -2}).value();
  play.finish(30, line_stands);
  EXPECT_EQ(play.told(walker), (Told{EventType::arrived, EventType::blocked}));
  EXPECT_EQ(play.state(walker), AgentState::blocked);
  EXPECT_GT(play.at(walker).x, 0);
}

TEST(GiveWay, B11_AnImmovableAgentInOneDoorSendsAWalkerToTheOther) {
  Play play(two_doors());
  const AgentId walker = play.send({-25, 0, 0}, {10, 0, 0});
  const AgentId guard = play.send({3, 0, 0}, {0, 0, 0}, {.immovable = true});
  play.run(0.2F);
  EXPECT_TRUE(heads_through(play, walker, near_door));
  while (play.time < 3 && play.state(guard) != AgentState::arrived) play.run(tick);
  play.run(2);
  EXPECT_TRUE(heads_through(play, walker, far_door));
  play.finish(15);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
}

TEST(GiveWay, AJamSendsSomeToASecondDoorWithoutFlipFlopping) {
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
        if (play.at(ids[k]).x > -1 || play.state(ids[k]) == AgentState::planning) continue;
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

float distance_to_walls(const NavMesh& mesh, Vec3 point) {
  float least = max_coordinate;
  for (const PolygonInfo& polygon : mesh.polygons()) {
    for (std::size_t k = 0; k < polygon.edges.size(); ++k) {
      if (polygon.edges[k].neighbour != 0) continue;
      // The walls of slabs run along the axes.
      const Vec3 a = polygon.edges[k].start;
      const Vec3 b = polygon.edges[(k + 1) % polygon.edges.size()].start;
      const Vec3 nearest{std::clamp(point.x, std::min(a.x, b.x), std::max(a.x, b.x)), 0,
                         std::clamp(point.z, std::min(a.z, b.z), std::max(a.z, b.z))};
      least = std::min(least, apart(nearest, point));
    }
  }
  return least;
}

TEST(GiveWay, LongQueuesAtBothSidesOfADoorNeitherGiveUpNorCrushAnyone) {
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

TEST(GiveWay, B12_ABigAgentTakesTheWideGapAndKeepsOutOfWalls) {
  // Gaps of 1.2 and 4, less the baked radius on each side.
  const NavMesh mesh =
      slabs({{-20, -10, -1, 20}, {-1, -0.2F, 1, 0.2F}, {-1, 8.4F, 1, 11.6F}, {1, -10, 20, 20}}, {},
            {.agent_radius = 0.4F});
  Play play(mesh);
  const AgentId small = play.send({-6, 0, 0}, {16, 0, 0}, {.radius = 0.4F});
  const AgentId big = play.send({-12, 0, 0}, {10, 0, 0}, {.radius = 1.5F});
  float clearance = max_coordinate;
  play.finish(20, [&] {
    ASSERT_NE(play.agent(small)->polygon, far_door);
    ASSERT_NE(play.agent(big)->polygon, near_door);
    clearance = std::min(clearance, distance_to_walls(mesh, play.at(big)) + 0.4F);
  });
  EXPECT_GT(clearance, 1.45F);
  EXPECT_EQ(count_told(play, EventType::arrived), 2U);
}

/// Two rooms, and between them a lane from x = -5 to 5 that is too narrow to pass in.
NavMesh lane() { return slabs({{-30, -12, -5, 12}, {-5, -0.2F, 5, 0.2F}, {5, -12, 30, 12}}); }

TEST(TakeTurns, TwoCrowdsShareALane) {
  Play play(lane());
  for (const float side : {-1.0F, 1.0F}) {
    for (const Vec3 start : block({12 * side, 0, 0}, 3, 4, 1.5F)) {
      play.send(start, {start.x - 34 * side, 0, start.z});
    }
  }
  bool somebody_waited = false;
  const float took = play.finish(90, [&] {
    ASSERT_LT(play.deepest_overlap(), 0.2F);
    for (const AgentInfo& agent : play.agents())
      somebody_waited |= agent.state == AgentState::waiting;
  });
  EXPECT_LT(took, 45);
  EXPECT_TRUE(somebody_waited);
  EXPECT_EQ(count_told(play, EventType::arrived), 24U);
}

TEST(TakeTurns, AnEndlessStreamDoesNotStarveTheOtherSide) {
  Play play(lane());
  const auto stream = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      play.send({-15, 0, static_cast<float>(second % 3 - 1) * 2}, {25, 0, -8});
      play.run(1);
    }
  };
  stream(6);
  const AgentId lone = play.send({10, 0, 3}, {-12, 0, 10});
  stream(35);
  EXPECT_EQ(play.told(lone), Told{EventType::arrived});
}

TEST(TakeTurns, ThoseWhoMeetInsideResolveIt) {
  for (const int each_side : {1, 3}) {
    Play play(lane());
    for (int k = 0; k < each_side; ++k) {
      const float x = 1.5F + 1.3F * static_cast<float>(k);
      play.send({-x, 0, 0}, {15, 0, 2 * x});
      play.send({x, 0, 0}, {-15, 0, 2 * x});
    }
    EXPECT_LT(play.finish(40, [&] { ASSERT_LT(play.deepest_overlap(), 0.2F); }), 25) << each_side;
    EXPECT_EQ(count_told(play, EventType::arrived), play.agent_count());
  }
}

TEST(TakeTurns, ARestingAgentStepsOutOfALaneAndComesBack) {
  Play play(lane());
  const AgentId rester = play.send({3, 0, 0}, {2, 0, 0});
  play.finish(3);
  const AgentId walker = play.send({-10, 0, 0}, {15, 0, 0});
  EXPECT_LT(play.finish(30, [&] { ASSERT_LT(play.deepest_overlap(), 0.2F); }), 15);
  EXPECT_EQ(play.told(walker), Told{EventType::arrived});
  play.run(8);
  EXPECT_LT(apart(play.at(rester), {2, 0, 0}), 0.3F);
  EXPECT_EQ(play.told(rester), Told{EventType::arrived});
}

}  // namespace
}  // namespace throng::test
