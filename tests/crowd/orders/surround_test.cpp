// Chasers in slots around their target.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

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
    if (apart(play.at(id), play.at(target)) > reach) continue;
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

TEST(Surround, FiveAttackersEachFindASpotWithinReach) {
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

TEST(Surround, EighteenFromOneSideMakeAnEvenRing) {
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

TEST(Surround, ThoseWhoDoNotFitOnAnArcWaitBehindIt) {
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
    const bool in_reach = apart(play.at(id), {}) <= 4;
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

TEST(Surround, AttackersKeepTheirSidesWhenTheTargetStepsBack) {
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

TEST(Surround, SlotsAroundATargetInACornerCanBeReached) {
  // The second slab is within reach, but behind a wall.
  Play play(slabs({{0, 0, 20, 20}, {-10, 0, -1.3F, 20}}));
  const AgentId target = *play.add({0.1F, 0, 0.1F});
  const auto ids = attack(play, target, block({10, 0, 10}, 2, 4, 1.5F), {.reach = 2});
  play.run(15, [&] { ASSERT_GT(nearest_to(play, ids, target), 1.08F); });
  EXPECT_GE(ring(play, ids, target, 2).size(), 2U);
  for (const AgentId id : ids) {
    const bool in_reach = apart(play.at(id), play.at(target)) <= 2;
    EXPECT_EQ(play.state(id), in_reach ? AgentState::arrived : AgentState::waiting);
    EXPECT_EQ(play.agent(id)->polygon, 1U);
    EXPECT_LT(apart(play.at(id), play.at(target)), 6);
    EXPECT_LT(play.speed(id), 0.05F);
  }
  EXPECT_LT(play.deepest_overlap(), 0.1F);
}

TEST(Surround, OneWhoWaitsTakesASlotThatFallsFree) {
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

TEST(Surround, AGreaterAttackerGetsInPastThoseWhoCameFirst) {
  for (const AgentDef& boss_def : {AgentDef{.radius = 1.4F, .mass = 9}, AgentDef{.priority = 1}}) {
    Play play(open_field());
    const AgentId target = *play.add({}, {.host_moved = true});
    const auto minions = attack(play, target, block({-8, 0, 0}, 4, 5, 1.5F), {.reach = 1.5F});
    play.run(10);
    const AgentId boss = *play.add({0, 0, 20}, boss_def);
    play.chase(boss, target, {.reach = boss_def.radius + 0.9F}).value();
    play.run(20);
    EXPECT_EQ(play.state(boss), AgentState::arrived);
    EXPECT_GE(ring(play, minions, target, 1.5F).size(), 3U);
    EXPECT_LT(play.deepest_overlap(), 0.06F);
  }
}

TEST(Surround, AttackersOfManySizesShareTheRing) {
  Play play(open_field());
  const AgentId target = *play.add({}, {.host_moved = true});
  std::vector<AgentId> ids;
  float radius = 0.3F;
  for (const Vec3 start : block({-10, 0, 0}, 2, 4, 2)) {
    ids.push_back(*play.add(start, {.radius = radius += 0.05F}));
    play.chase(ids.back(), target, {.reach = 2.5F}).value();
  }
  play.run(15);
  EXPECT_EQ(ring(play, ids, target, 2.5F).size(), 8U);
}

TEST(Surround, ANewcomerGoesAroundThoseWhoFightAlready) {
  Play play(open_field());
  const AgentId target = *play.add({}, {.host_moved = true});
  std::vector<std::pair<AgentId, Vec3>> fighters;
  for (int count = 0; count < 5; ++count) {
    const AgentId id = attack(play, target, {{-9, 0, 0}}, {.reach = 2.5F})[0];
    play.run(7);
    EXPECT_EQ(play.state(id), AgentState::arrived) << count;
    for (const auto& [other, place] : fighters)
      EXPECT_LT(apart(play.at(other), place), 0.3F) << count;
    fighters.emplace_back(id, play.at(id));
  }
}

TEST(Surround, PacksAroundATightPartyComeToRest) {
  Play play(open_field());
  for (const Vec3 place : block({}, 2, 2, 1.6F)) {
    const AgentId player = *play.add(place, {.host_moved = true});
    attack(play, player, block({15 * place.x, 0, 15 * place.z}, 3, 4, 1.5F), {.reach = 2});
  }
  play.run(50, {}, 0.1F);
  EXPECT_EQ(play.stats().awake, 0U);
  const auto has_arrived = [](const AgentInfo& agent) {
    return agent.state == AgentState::arrived;
  };
  EXPECT_GE(std::count_if(play.agents().begin(), play.agents().end(), has_arrived), 10);
}

TEST(Surround, AHugePackComesToRest) {
  Play play(open_field());
  attack(play, *play.add({}, {.host_moved = true}), block({-28, 0, 0}, 20, 25, 1.5F), {.reach = 2});
  play.run(60, {}, 1);
  EXPECT_EQ(play.stats().awake, 0U);
}

TEST(Surround, APlayerIsNeverDisplacedAndNobodyTrembles) {
  Play play(slabs({{0, 0, 30, 30}}));
  Vec3 placed{15, 0, 15};
  const AgentId player = *play.add(placed, {.host_moved = true});
  std::vector<AgentId> ids = attack(play, player, block({22, 0, 22}, 4, 5, 1.5F), {.reach = 1.5F});
  ids.push_back(*play.add({0.3F, 0, 0.3F}));
  play.run(16, [&] {
    ASSERT_LT(apart(play.at(player), placed), 1e-4F);
    // It ends too near the corner for the one who stands there.
    placed.x = placed.z = std::max(0.7F, placed.x - 1.5F * tick);
    ASSERT_TRUE(play.set_position(player, placed));
  });
  std::vector<Vec3> last;
  for (const AgentId id : ids) last.push_back(play.at(id));
  std::vector<float> travelled(ids.size());
  play.run(3, [&] {
    ASSERT_TRUE(play.set_position(player, placed));
    for (std::size_t k = 0; k < ids.size(); ++k) {
      travelled[k] += apart(last[k], play.at(ids[k]));
      last[k] = play.at(ids[k]);
    }
  });
  EXPECT_LT(apart(play.at(player), placed), 1e-4F);
  EXPECT_LT(std::ranges::max(travelled), 0.1F);
}

}  // namespace
}  // namespace throng::test
