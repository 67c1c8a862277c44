// Chasers round their target, and followers behind their leader.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

/// How far beyond its reach an attacker may stand.
constexpr float slack = 0.1F;

std::vector<AgentId> attack(Play& play, AgentId target, const std::vector<Vec3>& starts,
                            const ChaseOptions& options, const AgentDef& def = {}) {
  std::vector<AgentId> ids = add_all(play, starts, def);
  for (const AgentId id : ids) play.chase(id, target, options).value();
  return ids;
}

/// The sorted bearings of those who are within reach.
std::vector<float> ring(const Play& play, const std::vector<AgentId>& ids, AgentId target,
                        float reach) {
  std::vector<float> bearings;
  for (const AgentId id : ids) {
    if (apart(play.at(id), play.at(target)) > reach + slack) continue;
    bearings.push_back(bearing(play.at(id), play.at(target)));
  }
  std::ranges::sort(bearings);
  return bearings;
}

float nearest_to(const Play& play, const std::vector<AgentId>& ids, AgentId target) {
  float nearest = max_coordinate;
  for (const AgentId id : ids) nearest = std::min(nearest, apart(play.at(id), play.at(target)));
  return nearest;
}

TEST(Surround, B1_FiveAttackersEachFindASpotWithinReach) {
  Play play(open_field());
  const AgentId target = play.send({0, 0, 0}, {20, 0, 0});
  const auto ids = attack(play, target, block({-6, 0, 0}, 1, 5, 1.5F), {.reach = 1.5F});
  // An attacker has got there once it is at most one body behind the ring.
  while (play.time < 15 && (play.state(target) != AgentState::arrived ||
                            ring(play, ids, target, 1.5F + 1.2F).size() < 5)) {
    play.run(tick);
  }
  ASSERT_LT(play.time, 15);
  play.run(2);
  EXPECT_EQ(ring(play, ids, target, 1.5F).size(), 5U);
  EXPECT_LT(play.deepest_overlap(), 0.05F);
  for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::arrived);
}

TEST(Surround, B2_EighteenFromOneSideMakeAnEvenRing) {
  Play play(open_field());
  const AgentId target = *play.add({});
  const auto ids = attack(play, target, block({-15, 0, 0}, 3, 6, 1.5F), {.reach = 4});
  play.run(20, [&] { ASSERT_GT(nearest_to(play, ids, target), 1.1F); });
  const std::vector<float> bearings = ring(play, ids, target, 4);
  ASSERT_EQ(bearings.size(), 18U);
  for (std::size_t k = 0; k < 18; ++k) {
    // Even gaps are 20 degrees.
    EXPECT_LT(angle_between(bearings[k], bearings[(k + 1) % 18]), 45 * degree);
  }
  EXPECT_GT(nearest_to(play, ids, target), 3);
  EXPECT_LT(apart(play.at(target), {}), 0.1F);
}

TEST(Surround, B2_WithAnArcTheRestWaitBehind) {
  Play play(open_field());
  const AgentId target = *play.add({});
  const auto ids =
      attack(play, target, block({15, 0, 0}, 3, 6, 1.5F), {.reach = 4, .arc = 120 * degree});
  play.run(20);
  const std::vector<float> bearings = ring(play, ids, target, 4);
  // The arc is 8.4 long, so it holds seven bodies, or eight with one on each end.
  EXPECT_GE(bearings.size(), 6U);
  EXPECT_LE(bearings.size(), 8U);
  ASSERT_FALSE(bearings.empty());
  EXPECT_LT(bearings.back() - bearings.front(), 125 * degree);
  for (const AgentId id : ids) {
    const bool in_reach = apart(play.at(id), {}) <= 4 + slack;
    EXPECT_EQ(play.state(id), in_reach ? AgentState::arrived : AgentState::waiting);
    EXPECT_LT(std::fabs(bearing(play.at(id), {})), 75 * degree);
  }
}

TEST(Surround, AnArcCanLieOnTheFarSide) {
  Play play(open_field());
  const AgentId target = *play.add({});
  const auto ids = attack(play, target, block({-10, 0, 0}, 1, 3, 1.5F),
                          {.reach = 3, .arc = 90 * degree, .arc_direction = {1, 0, 0}});
  play.run(12);
  const std::vector<float> bearings = ring(play, ids, target, 3);
  EXPECT_EQ(bearings.size(), 3U);
  for (const float angle : bearings) EXPECT_LT(std::fabs(angle), 50 * degree);
}

TEST(Surround, B3_AttackersKeepTheirSidesWhenTheTargetStepsBack) {
  Play play(open_field());
  const AgentId target = *play.add({}, {.host_moved = true});
  const auto ids = attack(play, target, block({-8, 0, 0}, 2, 4, 1.5F), {.reach = 2});
  play.run(10);
  std::vector<float> sides;
  for (const AgentId id : ids) sides.push_back(bearing(play.at(id), play.at(target)));
  for (int step = 1; step <= 8; ++step) {
    ASSERT_TRUE(play.set_position(target, {0.5F * static_cast<float>(step), 0, 0}));
    play.run(2);
    EXPECT_EQ(ring(play, ids, target, 2).size(), 8U) << step;
    for (std::size_t k = 0; k < ids.size(); ++k) {
      // Half of the angle between two places.
      EXPECT_LT(angle_between(bearing(play.at(ids[k]), play.at(target)), sides[k]), 22 * degree);
    }
  }
}

TEST(Surround, B4_PlacesRoundATargetInACornerCanBeReached) {
  // The second slab is within reach, but behind a wall.
  Play play(slabs({{0, 0, 20, 20}, {-10, 0, -1.3F, 20}}));
  const AgentId target = *play.add({0.1F, 0, 0.1F});
  const auto ids = attack(play, target, block({10, 0, 10}, 2, 4, 1.5F), {.reach = 2});
  play.run(15, [&] { ASSERT_GT(nearest_to(play, ids, target), 1.08F); });
  EXPECT_GE(ring(play, ids, target, 2).size(), 2U);
  for (const AgentId id : ids) {
    const bool in_reach = apart(play.at(id), play.at(target)) <= 2 + slack;
    EXPECT_EQ(play.state(id), in_reach ? AgentState::arrived : AgentState::waiting);
    EXPECT_EQ(play.agent(id)->polygon, 1U);
    EXPECT_LT(apart(play.at(id), play.at(target)), 6);
    EXPECT_LT(play.speed(id), 0.05F);
  }
  EXPECT_LT(play.deepest_overlap(), 0.1F);
}

TEST(Surround, OneWhoWaitsTakesAPlaceThatFallsFree) {
  Play play(open_field());
  const AgentId target = *play.add({}, {.immovable = true});
  std::vector<AgentId> ids = attack(play, target, block({-10, 0, 0}, 3, 4, 1.5F), {.reach = 1.5F});
  play.run(12);
  const std::size_t places = ring(play, ids, target, 1.5F).size();
  ASSERT_GE(places, 5U);
  const auto fallen =
      std::ranges::find(ids, AgentState::arrived, [&](AgentId id) { return play.state(id); });
  ASSERT_NE(fallen, ids.end());
  ASSERT_TRUE(play.remove(*fallen));
  ids.erase(fallen);
  play.run(6);
  EXPECT_EQ(ring(play, ids, target, 1.5F).size(), places);
}

TEST(Surround, B5_FollowersKeepTheirOffsetsRoundALoop) {
  Play play(open_field());
  const AgentId leader = *play.add({-15, 0, -15}, {.max_speed = 2});
  const std::vector<Vec3> loop{{15, 0, -15}, {15, 0, 15}, {-15, 0, 15}, {-15, 0, -15}};
  play.follow_route(leader, loop).value();
  const auto ids = add_all(play, block({-20, 0, -15}, 3, 2, 1.6F));
  for (const AgentId id : ids) play.follow(id, leader).value();
  // Seen from the leader: x is ahead.
  const auto offset = [&](AgentId id) {
    const AgentInfo lead = *play.agent(leader);
    const float x = play.at(id).x - lead.position.x;
    const float z = play.at(id).z - lead.position.z;
    return Vec3{x * lead.facing.x + z * lead.facing.z, 0, z * lead.facing.x - x * lead.facing.z};
  };
  play.run(11);
  std::vector<Vec3> first;
  for (const AgentId id : ids) first.push_back(offset(id));
  for (int side = 1; side < 4; ++side) {
    play.run(14.5F);
    EXPECT_LT(play.deepest_overlap(), 0.05F);
    for (std::size_t k = 0; k < ids.size(); ++k) {
      EXPECT_LT(first[k].x, -1);
      EXPECT_LT(apart(first[k], {}), 8);
      EXPECT_LT(apart(offset(ids[k]), first[k]), 0.5F) << "side " << side << ", follower " << k;
    }
  }
}

TEST(Surround, AFollowerKeepsTheOffsetThatItIsGivenUntilItsLeaderIsGone) {
  Play play(open_field());
  const AgentId leader = play.send({0, 0, 0}, {20, 0, 0}, {.max_speed = 2});
  const AgentId follower = *play.add({-5, 0, -3});
  play.follow(follower, leader, {.behind = 3, .right = 2}).value();
  play.run(14);
  // With y up, the right of one who faces x is z.
  EXPECT_LT(apart(play.at(follower), {17, 0, 2}), 0.5F);
  ASSERT_TRUE(play.remove(leader));
  play.run(tick);
  EXPECT_EQ(play.told(follower), Told{EventType::target_lost});
}

TEST(Surround, B6_APlayerIsNeverDisplacedAndNobodyTrembles) {
  Play play(slabs({{0, 0, 30, 30}}));
  Vec3 hand{15, 0, 15};
  const AgentId player = *play.add(hand, {.host_moved = true});
  std::vector<AgentId> ids = attack(play, player, block({22, 0, 22}, 4, 5, 1.5F), {.reach = 1.5F});
  ids.push_back(*play.add({0.3F, 0, 0.3F}));
  play.run(16, [&] {
    ASSERT_LT(apart(play.at(player), hand), 1e-4F);
    // It ends too near the corner for the one who stands there.
    hand.x = hand.z = std::max(0.7F, hand.x - 1.5F * tick);
    ASSERT_TRUE(play.set_position(player, hand));
  });
  std::vector<Vec3> last;
  for (const AgentId id : ids) last.push_back(play.at(id));
  std::vector<float> travelled(ids.size());
  play.run(3, [&] {
    ASSERT_TRUE(play.set_position(player, hand));
    for (std::size_t k = 0; k < ids.size(); ++k) {
      travelled[k] += apart(last[k], play.at(ids[k]));
      last[k] = play.at(ids[k]);
    }
  });
  EXPECT_LT(apart(play.at(player), hand), 1e-4F);
  EXPECT_LT(std::ranges::max(travelled), 0.1F);
}

TEST(Surround, B19_RepeatingMoveToIsAsQuickAsAChase) {
  const auto time_to_catch = [](bool repeat) {
    Play play(from_rows({"............", ".#.#.#.#.#..", "............"}, 5));
    const AgentId quarry = play.send({20, 0, 12}, {58, 0, 12}, {.max_speed = 1.5F});
    const AgentId hunter = *play.add({2, 0, 2});
    if (!repeat) play.chase(hunter, quarry).value();
    while (play.time < 30 && apart(play.at(hunter), play.at(quarry)) > 2) {
      if (repeat) play.move_to(hunter, play.at(quarry)).value();
      play.run(tick);
    }
    return play.time;
  };
  const float chase = time_to_catch(false);
  EXPECT_LT(chase, 14);
  EXPECT_LT(time_to_catch(true), 1.05F * chase);
}

TEST(Surround, B21_ALeashIsMeasuredByWalking) {
  // The way doubles back, so the chaser is never 30 from its post in a straight line.
  Play play(from_rows({".....", "####.", ".....", ".####", "....."}, 5));
  const Vec3 post{2, 0, 2};
  const AgentId target = play.send({6, 0, 2}, {23, 0, 23});
  const AgentId guard = *play.add(post);
  play.chase(guard, target, {.leash = 30}).value();
  play.finish(30);
  ASSERT_EQ(play.told(guard), Told{EventType::too_far});
  EXPECT_NEAR(play.mesh().find_path(post, play.history.front().position)->length, 30, 4.5F);
}

}  // namespace
}  // namespace throng::test
