// Digests of all that a host sees of each scene: positions, velocities, facings, states and events.
//
// A change of structure, layout or vector kernels must leave them as they are. A change of movement
// pins new ones, and raises `simulation_version`.
#include <gtest/gtest.h>

#include <set>

#include "determinism/scenes.hpp"
#include "support/invariants.hpp"
// Last, or GCC takes `Reason::none` for a shadow of the core's `none`.
#include "base/archive.hpp"

namespace throng::test {
namespace {

struct Pinned {
  const char* scene;
  std::uint64_t digest;
};

void PrintTo(const Pinned& pinned, std::ostream* out) { *out << pinned.scene; }

constexpr Pinned pinned_digests[] = {
    {"market", 0x01a923db9a3023d7},     {"horde", 0x870cfdc4e0e69fb1},
    {"yards", 0xd119fd924898c21f},      {"hunt", 0x711e13d9f476a924},
    {"crossing", 0x78b0e3664c4041da},   {"archers", 0xed73f9e090ba4ecf},
    {"move_to", 0xf6ca21422f745b22},    {"follow_route", 0x20d80127c9a97a2b},
    {"move_group", 0x9b1951cc54d3b238}, {"chase", 0x5df691b262298664},
    {"follow", 0xb10de22c91f177fe},     {"hold_velocity", 0x776811663562dadd},
    {"camp", 0x3117a2e731be2e3f},       {"flee", 0x2cb84b830f94c84f},
    {"engage", 0xfd4611478f3feb5e},     {"armies", 0x330887cbe67daefe},
};

std::vector<Scene> all_scenes() {
  std::vector<Scene> scenes = make_scenes();
  std::ranges::move(make_order_scenes(), std::back_inserter(scenes));
  return scenes;
}

class Digest : public testing::TestWithParam<Pinned> {};

TEST_P(Digest, OfWhatTheHostSeesIsUnchanged) {
  const std::vector<Scene> scenes = all_scenes();
  ASSERT_EQ(scenes.size(), std::size(pinned_digests));
  const auto scene = std::ranges::find(scenes, GetParam().scene, &Scene::name);
  ASSERT_NE(scene, scenes.end());

  Crowd crowd(scene->mesh);
  Hasher digest;
  std::set<EventType> seen;
  for (int tick = 0; tick < scene->ticks; ++tick) {
    scene->direct(crowd, tick);
    ASSERT_TRUE(steps_soundly(crowd, 1.0F / 30));
    for (AgentInfo agent : crowd.agents()) {
      digest(agent.id, agent.position, agent.velocity, agent.facing, agent.state, agent.order);
    }
    for (Event event : crowd.events()) {
      digest(event.type, event.agent, event.order, event.position, event.link);
      seen.insert(event.type);
    }
  }
  for (const EventType type : scene->events) EXPECT_TRUE(seen.contains(type)) << int(type);
  EXPECT_EQ(digest.hash(), GetParam().digest) << std::hex << "0x" << digest.hash();
}

INSTANTIATE_TEST_SUITE_P(Scenes, Digest, testing::ValuesIn(pinned_digests));

}  // namespace
}  // namespace throng::test
