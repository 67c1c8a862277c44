// The same bits for any threads and instruction set and across a save, and no hidden memory.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <new>

#include "crowd/world.hpp"
#include "support/invariants.hpp"
#include "support/play.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

NavMesh town() {
  std::vector<std::string> rows(30, std::string(30, '.'));
  for (std::size_t z = 0; z < 30; ++z) {
    for (std::size_t x = 0; x < 30; ++x) {
      if (x % 5 >= 3 && z % 4 >= 2) rows[z][x] = '#';
    }
  }
  return from_rows(rows, 4, {.agent_radius = 0.4F});
}

/// Enough agents for several jobs, with every kind of order.
void populate(Crowd& crowd) {
  const NavMesh mesh = crowd.mesh();
  const auto point = [&](std::uint64_t seed) { return mesh.random_point(seed)->position; };
  const AvoidanceId refined = *crowd.add_avoidance({.directions = 7, .rings = 2, .depth = 3});
  AgentId last;
  for (std::uint64_t k = 0; k < 1100; ++k) {
    const AgentDef def{.radius = k % 200 == 0 ? 1.2F : 0.4F,
                       .avoidance = k % 3 == 0 ? refined : AvoidanceId{},
                       .separate = k % 5 == 0};
    // The first 150 start on one spot.
    const AgentId id = *crowd.add(point(k < 150 ? 0 : k), def);
    const std::vector<Vec3> route{point(k + 2000), point(k + 4000)};
    if (k % 10 == 1) crowd.chase(id, last).value();
    if (k % 10 == 2) crowd.hold_velocity(id, {1, 0, 2}).value();
    if (k % 10 == 3) crowd.follow_route(id, route).value();
    if (k % 10 == 4) crowd.move_to(id, point(0)).value();
    if (k % 10 > 5) crowd.move_to(id, route[0]).value();
    last = id;
  }
}

std::uint64_t hash_after_play(const NavMesh& mesh, const Tasks& tasks) {
  Play play(mesh, {.tasks = tasks});
  populate(play);
  play.run(3);
  return play.state_hash();
}

struct Ledger {
  std::size_t calls = 0;
  std::size_t bytes = 0;

  Allocator hook() {
    return {[](void* self, std::size_t size, std::size_t alignment) {
              ++static_cast<Ledger*>(self)->calls;
              static_cast<Ledger*>(self)->bytes += size;
              return ::operator new (size, std::align_val_t{alignment});
            },
            [](void* self, void* block, std::size_t size, std::size_t alignment) {
              static_cast<Ledger*>(self)->bytes -= size;
              ::operator delete (block, std::align_val_t{alignment});
            },
            this};
  }
};

TEST(Determinism, ThreadsDoNotChangeABit) {
  const NavMesh mesh = town();
  const std::uint64_t expected = hash_after_play(mesh, {});
  for (const std::uint32_t threads : {1U, 2U, 3U, 8U}) {
    ThreadPool pool(threads);
    EXPECT_EQ(hash_after_play(mesh, pool.tasks()), expected) << threads;
  }
  const Tasks backwards{[](void*, std::uint32_t count, Tasks::Job job, void* data) {
    while (count-- > 0) job(data, count);
  }};
  EXPECT_EQ(hash_after_play(mesh, backwards), expected);
}

TEST(Determinism, NorDoTheyInACrowdOfSeveralDistrictsAndPathWorkers) {
  const NavMesh mesh = town();
  const auto hash_with = [&](const Tasks& tasks) {
    Crowd crowd(mesh, {.tasks = tasks});
    for (std::uint64_t k = 0; k < 8500; ++k) {
      const AgentId id = *crowd.add(mesh.random_point(k)->position, {.radius = 0.4F});
      crowd.move_to(id, mesh.random_point(k + 10'000)->position).value();
    }
    for (int step = 0; step < 30; ++step) EXPECT_TRUE(crowd.step(0.05F));
    EXPECT_TRUE(steps_soundly(crowd, 0.05F));
    const auto& districts = sim::World::of(crowd).traffic.districts;
    EXPECT_EQ(districts.size(), 2U);
    for (const sim::District& district : districts) EXPECT_GT(district.parties.size(), 100U);
    return crowd.state_hash();
  };
  const Tasks backwards{[](void*, std::uint32_t count, Tasks::Job job, void* data) {
    while (count-- > 0) job(data, count);
  }};
  ThreadPool pool(3);
  EXPECT_EQ(hash_with(pool.tasks()), hash_with(backwards));
}

TEST(Determinism, InstructionSetsDoNotChangeABit) {
  const NavMesh mesh = town();
  const std::uint64_t expected = hash_after_play(mesh, {});
  const auto targets = hwy::SupportedAndGeneratedTargets();
  ASSERT_GT(targets.size(), 1U);
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash_after_play(mesh, {}), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Determinism, ARestoredCrowdCarriesOnExactly) {
  const NavMesh mesh = town();
  // The small budget leaves searches half done at most of the saves.
  Play unbroken(mesh, {.path_budget = 700});
  populate(unbroken);
  std::vector<std::byte> saved = unbroken.save();
  for (int stretch = 0; stretch < 14; ++stretch) {
    Play restored(mesh);
    ASSERT_TRUE(restored.restore(saved));
    for (Play* play : {&unbroken, &restored}) {
      play->history.clear();
      play->run(static_cast<float>(stretch + 1) * tick);
      ASSERT_TRUE(play->remove((*play->agents().begin()).id));
    }
    ASSERT_EQ(restored.state_hash(), unbroken.state_hash()) << stretch;
    ASSERT_EQ(restored.history.size(), unbroken.history.size());
    ASSERT_NE(restored.save(), saved);
    saved = restored.save();
  }
}

TEST(Determinism, AWarmedUpStepAllocatesNothingAndAllIsGivenBack) {
  Ledger ledger;
  {
    Play play(town(), {.allocator = ledger.hook()});
    EXPECT_LT(ledger.bytes, 64U * 1024);
    populate(play);
    play.run(10);
    const std::size_t calls = ledger.calls;
    EXPECT_GT(calls, 0U);
    play.run(5);
    EXPECT_EQ(ledger.calls, calls);
  }
  EXPECT_EQ(ledger.bytes, 0U);
}

TEST(Determinism, AMarchThatIsMadeAgainAllocatesNothingInItsSteps) {
  Ledger ledger;
  Play play(open_field(), {.allocator = ledger.hook()});
  play.add_obstacle({.radius = 3}).value();
  std::vector<AgentId> squad;
  for (const Vec3 at : block({-25, 0, 0}, 4, 4, 2)) squad.push_back(*play.add(at));
  std::size_t in_steps = 0;
  for (const float x : {25.0F, -25.0F, 25.0F, -25.0F, 25.0F, -25.0F, 25.0F}) {
    play.move_group(squad, {x, 0, 0}, {.keep_formation = true}).value();
    const std::size_t calls = ledger.calls;
    play.finish(40);
    in_steps = ledger.calls - calls;
  }
  EXPECT_EQ(in_steps, 0U);
}

}  // namespace
}  // namespace throng::test
