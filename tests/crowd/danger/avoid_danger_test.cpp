// Going to a goal past danger.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "crowd/danger/arena.hpp"

namespace throng::test {
namespace {

Stamp solid(float radius, float strength = 10) {
  return Stamp::disc(radius, strength, Falloff::constant);
}

/// Two rooms, with doors at z = 0 and z = 14.
NavMesh two_rooms() {
  return slabs({{-25, -8, -1, 22}, {1, -8, 25, 22}, {-1, -1.5F, 1, 1.5F}, {-1, 12.5F, 1, 15.5F}});
}

/// Where along z an agent crosses x = 0.
float crossing_of(Arena& arena, AgentId agent, float seconds) {
  float z = NAN;
  arena.run(seconds, [&] {
    if (std::isnan(z) && arena.at(agent).x > 0) z = arena.at(agent).z;
  });
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
  return z;
}

TEST(AvoidDanger, WaryAgentsCrossAFieldOfWanderersWithAFractionOfTheExposure) {
  const auto exposure_at = [](float caution) {
    Arena arena;
    Random random(1);
    const auto anywhere = [&] { return Vec3{60 * random.next() - 30, 0, 60 * random.next() - 30}; };
    for (int count = 0; count < 24; ++count) {
      const AgentId enemy = arena.enemy(anywhere());
      const Vec3 route[] = {anywhere(), anywhere(), anywhere(), anywhere(), anywhere(), anywhere()};
      EXPECT_TRUE(arena.crowd.follow_route(enemy, route));
    }
    std::vector<AgentId> agents;
    for (int row = -5; row < 5; ++row) {
      const float z = 4 * static_cast<float>(row);
      agents.push_back(arena.wary({-40, 0, z}, {40, 0, -z}, caution));
    }
    float exposure = 0;
    arena.run(50, [&] {
      for (const AgentId agent : agents) exposure += arena.danger_at(agent) * Arena::dt;
    });
    for (const AgentId agent : agents) EXPECT_EQ(arena.state(agent), AgentState::arrived);
    return exposure;
  };
  EXPECT_LT(exposure_at(1), exposure_at(0) / 8);
}

TEST(AvoidDanger, TheCarelessCrossAFireAndTheCautiousSkirtIt) {
  Arena arena;
  arena.hazard({}, Stamp::disc(4, 10));
  const AgentId careless = arena.wary({-15, 0, 0.5F}, {15, 0, 0.5F}, 0);
  const AgentId cautious = arena.wary({-20, 0, 0.5F}, {20, 0, -2}, 3);
  float worst_for_careless = 0;
  arena.run(16, [&] {
    worst_for_careless = std::max(worst_for_careless, arena.danger_at(careless));
    ASSERT_EQ(arena.danger_at(cautious), 0);
  });
  EXPECT_EQ(worst_for_careless, 10);
  EXPECT_EQ(arena.state(careless), AgentState::arrived);
  EXPECT_LT(apart(arena.at(cautious), {20, 0, -2}), 0.1);
}

TEST(AvoidDanger, ItCommitsToTheSafeRoute) {
  // A ring of corridors. The way along z = 0 is 40 m, and the one along z = 12 about 60.
  Arena arena(slabs({{-21, -1, 21, 1}, {-21, 11, 21, 13}, {-21, 1, -19, 11}, {19, 1, 21, 11}}));
  const AgentId agent = arena.wary({-20, 0, 0}, {20, 0, 0});
  arena.run(1);
  arena.hazard({5, 0, 0}, solid(3));
  int reversals = 0;
  Vec2 heading{1, 0};
  arena.run(22, [&] {
    ASSERT_EQ(arena.danger_at(agent), 0);
    const Vec2 velocity = flat(arena.crowd.agent(agent)->velocity);
    if (length(velocity) < 1) return;
    reversals += dot(std::exchange(heading, velocity), velocity) < 0 ? 1 : 0;
  });
  EXPECT_LE(reversals, 1);
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
}

TEST(AvoidDanger, CautionSetsHowFarADetourMayGo) {
  for (const float caution : {0.01F, 1.0F}) {
    Arena arena(two_rooms());
    arena.hazard({}, solid(3));
    const AgentId agent = arena.wary({-10, 0, 0}, {10, 0, 0}, caution);
    EXPECT_NEAR(crossing_of(arena, agent, 14), caution < 1 ? 0 : 14, 1.6);
  }
}

TEST(AvoidDanger, ItCrossesWhereDangerIsWeakest) {
  Arena arena(slabs({{-20, -10, 20, 10}}));
  for (int z = -10; z < 10; ++z) {
    arena.hazard(cell(0, z),
                 Stamp::square({z >= 4 && z <= 8 ? 0.5F : 3, z >= 4 && z <= 8 ? 0.5F : 3}));
  }
  EXPECT_NEAR(crossing_of(arena, arena.wary({-15, 0, -3}, {15, 0, -3}), 13), 6.5, 1.5);
}

TEST(AvoidDanger, ItDoesNotWaitForEverForAGuardWhoNeverLeaves) {
  Arena arena(slabs({{-30, -2, 30, 2}}));
  const AgentId guard = arena.enemy({0, 0, 1.5F}, 1.5F);
  std::vector<Vec3> beat;
  for (int leg = 0; leg < 40; ++leg) beat.push_back({leg % 2 == 0 ? 3.0F : -3.0F, 0, 1.5F});
  ASSERT_TRUE(arena.crowd.follow_route(guard, beat));
  EXPECT_LT(crossing_of(arena, arena.wary({-20, 0, 0}, {20, 0, 0}), 35), 0.5);
}

TEST(AvoidDanger, LaterAgentsReturnToADoorOnceItsDangerHasFaded) {
  // After six halvings little is left of it.
  Arena arena(two_rooms(), {.half_life = 1});
  arena.hazard({}, solid(3), {.duration = 0.1F});
  const AgentId first = arena.wary({-8, 0, 5}, {8, 0, 5});
  EXPECT_GT(crossing_of(arena, first, 8), 12);
  EXPECT_LT(crossing_of(arena, arena.wary({-8, 0, 5}, {8, 0, 3}), 8), 2);
}

TEST(AvoidDanger, AgentsCrossBeforeAndAfterAGrenadeButNotDuringIt) {
  Arena arena;
  arena.hazard(cell(0, 0), solid(3), {.delay = 1.5F, .duration = 0.5F});
  const AgentId before = arena.wary({1, 0, 2}, {12, 0, 2});
  const AgentId during = arena.wary({0.5F, 0, -6}, {0.5F, 0, 12});
  const AgentId after = arena.wary({-14, 0, -1}, {12, 0, -1});
  const AgentId bystander = arena.crowd.add({-1, 0, 1}).value();
  ASSERT_TRUE(arena.crowd.flee(bystander, arena.danger));
  arena.run(9, [&] {
    for (const AgentId agent : {before, during, after, bystander})
      ASSERT_EQ(arena.danger_at(agent), 0);
    ASSERT_NEAR(arena.at(before).z, 2, 0.3);
    ASSERT_NEAR(arena.at(after).z, -1, 1);
  });
  for (const AgentId agent : {before, during, after, bystander}) {
    EXPECT_EQ(arena.state(agent), AgentState::arrived);
  }
}

TEST(AvoidDanger, ItWaitsAtACrossingAndSaysSo) {
  Arena arena(slabs({{-20, -0.3F, 20, 0.3F}, {-1, 0.3F, 1, 20}, {-1, -20, 1, -0.3F}}));
  ASSERT_TRUE(arena.crowd.move_to(arena.enemy({0, 0, -5}), {0, 0, 19}));
  const AgentId agent = arena.wary({-10, 0, 0}, {15, 0, 0});
  bool waited = false;
  arena.run(13, [&] {
    waited |=
        arena.state(agent) == AgentState::waiting && !arena.crowd.danger_plan(agent)->dodge.empty();
    ASSERT_LE(arena.danger_at(agent), 1);
  });
  EXPECT_TRUE(waited);
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
}

TEST(AvoidDanger, ItGoesAroundAUOfGuardsAndStraightOnOnceTheyAreGone) {
  for (const bool they_leave : {false, true}) {
    Arena arena;
    std::vector<AgentId> guards;
    for (int post = -3; post <= 3; ++post) {
      const float along = 3 * static_cast<float>(post);
      for (const Vec3 at : {Vec3{11, 0, along}, Vec3{along, 0, 11}, Vec3{along, 0, -11}})
        guards.push_back(arena.enemy(at));
    }
    const AgentId agent = arena.wary({-30, 0, 0}, {30, 0, 0});
    arena.run(0.5F);
    EXPECT_FALSE(arena.crowd.danger_plan(agent)->route.empty());
    for (const AgentId guard : guards) ASSERT_TRUE(!they_leave || arena.crowd.remove(guard));
    float widest = 0;
    arena.run(22, [&] {
      ASSERT_EQ(arena.danger_at(agent), 0);
      widest = std::max(widest, std::fabs(arena.at(agent).z));
    });
    EXPECT_EQ(widest > 5, !they_leave);
    EXPECT_EQ(arena.state(agent), AgentState::arrived);
  }
}

TEST(AvoidDanger, ADetourKeepsToTheAgentsFilter) {
  Arena arena(slabs({{-20, -4, 20, 4}, {-20, 4, 20, 12, 0, 0, 2}, {-20, -14, 20, -4}}));
  arena.hazard({0, 0, -2}, solid(6));
  const FilterId dry = arena.crowd.add_filter({.exclude = 2}).value();
  EXPECT_LT(crossing_of(arena, arena.wary({-15, 0, 2}, {15, 0, 2}, 1, {.filter = dry}), 14), -7);
}

TEST(AvoidDanger, AFarGoalAndALinkAreReachedPastHazards) {
  Arena arena(slabs({{-200, -20, 200, 20}, {205, -20, 260, 20}}, {{{199, 0, 0}, {206, 0, 0}}}));
  for (const float x : {-150.0F, 0.0F, 150.0F, 230.0F}) arena.hazard({x, 0, 0}, solid(5));
  const AgentId agent = arena.wary({-190, 0, 0}, {250, 0, 0}, 1, {.max_speed = 7});
  arena.run(72, [&] { ASSERT_EQ(arena.danger_at(agent), 0); });
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
}

TEST(AvoidDanger, ItsOwnStampAndAnotherFloorsDoNotDeterIt) {
  Arena arena(slabs({{-20, -20, 20, 20}, {-20, -20, 20, 20, 5}}));
  arena.hazard({0, 5, 0}, solid(5));
  const AgentId agent = arena.wary({-15, 0, 0}, {15, 0, 0});
  ASSERT_TRUE(arena.crowd.emit(agent, arena.danger, rings));
  arena.run(9.5F, [&] { ASSERT_NEAR(arena.at(agent).z, 0, 0.001); });
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
  EXPECT_EQ(arena.danger_at(agent), 10);
}

}  // namespace
}  // namespace throng::test
