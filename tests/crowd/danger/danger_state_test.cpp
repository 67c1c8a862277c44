// Danger's part in a crowd's state: the same bits, reused slots and refused calls.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>

#include "crowd/danger/arena.hpp"
#include "crowd/danger/hunt.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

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

TEST(DangerState, BadCallsAreRefusedByNameAndChangeNothing) {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  Arena arena;
  Crowd& crowd = arena.crowd;
  const AgentId agent = crowd.add({}).value();
  const AgentId other = crowd.add({5, 0, 0}).value();
  const SourceId source = crowd.emit(agent, arena.danger, rings).value();
  for (std::uint32_t count = 0; count < Crowd::max_avoided_layers; ++count) {
    ASSERT_TRUE(crowd.avoid(agent, crowd.influence().add_layer().value()));
  }
  const std::uint64_t before = crowd.state_hash();
  EXPECT_TRUE(refused(crowd.avoid(agent, arena.danger), ErrorCode::limit, "15 layers"));
  EXPECT_TRUE(refused(crowd.avoid(other, arena.danger, NAN), invalid, "caution"));
  EXPECT_TRUE(refused(crowd.avoid(other, {}), ErrorCode::stale_handle, "layer"));
  EXPECT_TRUE(refused(crowd.emit({}, arena.danger, rings), ErrorCode::stale_handle, "agent"));
  EXPECT_TRUE(refused(crowd.emit(other, arena.danger, {}), invalid, "radius"));
  EXPECT_TRUE(refused(crowd.flee(other, arena.danger, {-1}), invalid, "safe_distance"));
  EXPECT_TRUE(refused(crowd.engage(agent, agent), invalid, "itself"));
  EXPECT_TRUE(refused(crowd.engage(agent, other, {6, 5}), invalid, "max_range"));
  EXPECT_TRUE(refused(crowd.influence().move_source(source, {}), invalid, "follows an agent"));
  EXPECT_TRUE(refused(crowd.influence().step(1), invalid, "belongs to a crowd"));
  EXPECT_EQ(crowd.state_hash(), before);
}

}  // namespace
}  // namespace throng::test
