// Fleeing and engaging, and danger's part in a crowd's state.
#include <hwy/targets.h>

#include "base/math.hpp"
#include "crowd/danger_arena.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

/// 46 m square, with a pillar of 2 m every 12.
NavMesh pillared_hall() {
  std::vector<std::string> rows(23, std::string(23, '.'));
  for (std::size_t z = 5; z < 23; z += 6) {
    for (std::size_t x = 5; x < 23; x += 6) rows[z][x] = '#';
  }
  return from_rows(rows, 2);
}

AgentId prey(Arena& arena, Vec3 at, const FleeOptions& options = {}) {
  const AgentId agent = arena.crowd.add(at, {.max_speed = 4.5F}).value();
  EXPECT_TRUE(arena.crowd.flee(agent, arena.danger, options));
  return agent;
}

AgentId hunter(Arena& arena, Vec3 at, AgentId quarry, float speed = 3) {
  const AgentId agent = arena.enemy(at, speed);
  EXPECT_TRUE(arena.crowd.chase(agent, quarry));
  return agent;
}

TEST(Flee, ItIsNeverCaughtBySlowerHuntersInAHallOrInTheOpen) {
  for (const NavMesh& mesh : {pillared_hall(), open_field(100)}) {
    Arena arena(mesh);
    const AgentId agent = prey(arena, {27, 0, 19});
    const AgentId hunters[] = {hunter(arena, {3, 0, 3}, agent), hunter(arena, {43, 0, 5}, agent),
                               hunter(arena, {20, 0, 43}, agent)};
    arena.run(90, [&] {
      for (const AgentId one : hunters) ASSERT_GT(apart(arena.at(one), arena.at(agent)), 2);
    });
  }
}

TEST(Flee, C7TheWayIsSafeAndNotOnlyItsEnd) {
  // The U's long arm, and all the room beyond it, lie past the threat.
  Arena arena(slabs({{0, 0, 3, 16}, {0, -3, 9, 0}, {6, 0, 9, 60}}));
  const AgentId agent = prey(arena, {1.5F, 0, 2}, {.safe_distance = 30});
  const AgentId threat = arena.enemy({4.5F, 0, -1.5F});
  const float gap = apart(arena.at(agent), arena.at(threat));
  arena.run(10, [&] { ASSERT_GE(apart(arena.at(agent), arena.at(threat)), gap); });
  EXPECT_LT(arena.at(agent).x, 3.1);
  EXPECT_GT(arena.at(agent).z, 14);
}

TEST(Flee, ItPassesADeadEndForGroundWithAWayOn) {
  // The pocket straight ahead is 14 m deep. The side passage is long.
  Arena arena(slabs({{-30, -1.5F, 14, 1.5F}, {-1.5F, 1.5F, 1.5F, 90}}));
  const AgentId agent = prey(arena, {-6, 0, 0});
  const AgentId wolf = hunter(arena, {-16, 0, 0}, agent);
  arena.run(15, [&] { ASSERT_GT(apart(arena.at(agent), arena.at(wolf)), 4); });
  EXPECT_GT(arena.at(agent).z, 30);
}

TEST(Flee, ItRestsWhenSafeAndGetsUpWhenNot) {
  Arena arena(open_field(100));
  const AgentId agent = prey(arena, {2, 0, 0}, {.safe_distance = 15});
  const AgentId wolf = arena.enemy({});
  arena.run(6);
  EXPECT_EQ(arena.state(agent), AgentState::arrived);
  EXPECT_NEAR(apart(arena.at(agent), arena.at(wolf)), 15, 2);
  EXPECT_EQ(arena.crowd.stats().awake, 0);
  ASSERT_TRUE(arena.crowd.chase(wolf, agent));
  arena.run(10, [&] { ASSERT_GT(apart(arena.at(agent), arena.at(wolf)), 9); });
}

TEST(Flee, ItCanBeQueuedAndEndsInOneEvent) {
  Arena arena;
  arena.hazard({5, 0, 0}, Stamp::disc(3, 10));
  const AgentId agent = arena.crowd.add({}).value();
  ASSERT_TRUE(arena.crowd.move_to(agent, {5, 0, 0}));
  const OrderId order = arena.crowd.flee(agent, arena.danger, {.queue = true}).value();
  std::vector<EventType> endings;
  float worst = 0;
  arena.run(6, [&] { worst = std::max(worst, arena.danger_at(agent)); });
  EXPECT_GT(worst, 6);
  EXPECT_EQ(arena.danger_at(agent), 0);
  ASSERT_TRUE(arena.crowd.influence().remove_layer(arena.danger));
  arena.run(1, [&] {
    for (const Event& event : arena.crowd.events()) {
      if (event.order == order) endings.push_back(event.type);
    }
  });
  EXPECT_EQ(endings, std::vector{EventType::target_lost});
  EXPECT_EQ(arena.state(agent), AgentState::idle);
}

TEST(Engage, C9AnArcherKitesASlowerEnemyAmongPillars) {
  for (const Vec3 start : {Vec3{3, 0, 3}, Vec3{20, 0, 27}, Vec3{44, 0, 16}}) {
    const NavMesh hall = pillared_hall();
    Arena arena(hall);
    const AgentId archer = arena.crowd.add(start).value();
    const AgentId ogre = hunter(arena, {29, 0, 29}, archer, 2.2F);
    ASSERT_TRUE(arena.crowd.engage(archer, ogre, {.min_range = 6, .max_range = 9}));
    arena.run(6);
    float shooting = 0;
    arena.run(90, [&] {
      const float range = apart(arena.at(archer), arena.at(ogre));
      ASSERT_GT(range, 2.5);
      if (range >= 6 && range <= 9 && !hall.raycast(arena.at(archer), arena.at(ogre))->hit)
        shooting += Arena::dt;
    });
    EXPECT_GT(shooting, 0.7 * 90);
  }
}

TEST(Engage, ItComesByTheSafeWayHoldsStillInSightAndFacesItsTarget) {
  Arena arena(slabs({{-40, -20, -1, 20}, {1, -20, 40, 20}, {-1, 4, 1, 20}}));
  arena.hazard({-15, 0, 2}, Stamp::disc(5, 10));
  const AgentId archer = arena.crowd.add({-30, 0, 0}).value();
  const AgentId target = arena.crowd.add({3, 0, -2}).value();
  ASSERT_TRUE(arena.crowd.avoid(archer, arena.danger));
  ASSERT_TRUE(arena.crowd.engage(archer, target, {.min_range = 4, .max_range = 9}));
  arena.run(14, [&] { ASSERT_EQ(arena.danger_at(archer), 0); });
  const Vec3 post = arena.at(archer);
  arena.run(3);
  EXPECT_EQ(arena.at(archer), post);
  EXPECT_EQ(arena.state(archer), AgentState::arrived);
  EXPECT_FALSE(arena.crowd.mesh().raycast(post, arena.at(target))->hit);
  EXPECT_GT(
      dot(flat(arena.crowd.agent(archer)->facing), unit_or(flat(arena.at(target) - post), {})),
      0.99);
}

TEST(Engage, ItBacksOffStepsOutOfFireAndEndsWithItsTarget) {
  Arena arena;
  const AgentId archer = arena.crowd.add({2, 0, 0}).value();
  const AgentId target = arena.crowd.add({}).value();
  ASSERT_TRUE(arena.crowd.avoid(archer, arena.danger));
  ASSERT_TRUE(arena.crowd.engage(archer, target, {.min_range = 6, .max_range = 9}));
  arena.run(4);
  EXPECT_NEAR(apart(arena.at(archer), {}), 7.5, 1.5);
  arena.hazard(arena.at(archer), Stamp::disc(3, 10));
  arena.run(4);
  EXPECT_NEAR(apart(arena.at(archer), {}), 7.5, 1.5);
  EXPECT_EQ(arena.danger_at(archer), 0);
  ASSERT_TRUE(arena.crowd.remove(target));
  arena.run(Arena::dt);
  ASSERT_EQ(arena.crowd.events().size(), 1);
  EXPECT_EQ(arena.crowd.events()[0].type, EventType::target_lost);
}

/// Agents of every kind, enough for several jobs.
Arena skirmish(const CrowdDef& def = {}) {
  Arena arena(pillared_hall(), {.half_life = 0.5F}, def);
  const NavMesh mesh = arena.crowd.mesh();
  std::uint64_t seed = 0;
  const auto anywhere = [&] { return mesh.random_point(++seed)->position; };
  arena.hazard({23, 0, 17}, Stamp::disc(5, 10), {.delay = 1, .duration = 1});
  arena.enemy(anywhere());
  for (int count = 0; count < 4; ++count) {
    const AgentId wolf = hunter(arena, anywhere(), prey(arena, anywhere()));
    EXPECT_TRUE(arena.crowd.engage(arena.crowd.add(anywhere()).value(), wolf, {4, 7}));
  }
  for (int count = 0; count < 140; ++count) {
    const Vec3 from = anywhere();
    arena.wary(from, anywhere(), 1, {.radius = 0.3F});
  }
  return arena;
}

TEST(DangerState, ThreadsInstructionSetsAndRestoringChangeNoBit) {
  Arena plain = skirmish();
  std::vector<std::vector<std::byte>> saved;
  for (int part = 0; part < 3; ++part) {
    saved.push_back(plain.crowd.save());
    plain.run(1);
  }
  const auto expect_same = [&](Arena other, float seconds) {
    other.run(seconds);
    EXPECT_EQ(other.crowd.state_hash(), plain.crowd.state_hash());
  };
  for (const std::uint32_t threads : {2U, 8U}) {
    ThreadPool pool(threads);
    expect_same(skirmish({.tasks = pool.tasks()}), 3);
  }
  hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets().back());
  expect_same(skirmish(), 3);
  hwy::SetSupportedTargetsForTest(0);
  for (std::size_t part = 0; part < saved.size(); ++part) {
    Arena resumed(pillared_hall());
    ASSERT_TRUE(resumed.crowd.restore(saved[part]));
    expect_same(std::move(resumed), static_cast<float>(saved.size() - part));
  }
}

TEST(DangerState, ANewAgentInAnOldSlotInheritsNothing) {
  Arena arena;
  arena.hazard({}, Stamp::disc(4, 10));
  const AgentId old = arena.wary({-10, 0, 0}, {10, 0, 0});
  const SourceId source = arena.crowd.emit(old, arena.danger, rings).value();
  arena.run(1);
  ASSERT_TRUE(arena.crowd.remove(old));
  const AgentId fresh = arena.crowd.add({-10, 0, 0}).value();
  ASSERT_EQ(fresh.index, old.index);
  ASSERT_TRUE(arena.crowd.move_to(fresh, {10, 0, 0}));
  arena.run(7, [&] { ASSERT_EQ(arena.at(fresh).z, 0); });
  EXPECT_FALSE(arena.crowd.influence().source(source));
  EXPECT_EQ(arena.danger_at(fresh), 0);
}

}  // namespace
}  // namespace throng::test
