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
    {"market", 0x502bfb5617fbe8d8},     {"horde", 0x57af0f4e6327521f},
    {"yards", 0x92c696d1ee6c046f},      {"hunt", 0xb9b03da7018101e4},
    {"crossing", 0x087cab3c8e99b4a7},   {"archers", 0xed73f9e090ba4ecf},
    {"move_to", 0x67d81238be738f78},    {"follow_route", 0x426a328ac3224949},
    {"move_group", 0x14903c5ba1dbae04}, {"chase", 0x96d569aeaffc10a3},
    {"follow", 0x465183e3eb0a9488},     {"hold_velocity", 0x75bd0b12a71f6425},
    {"camp", 0xc2a131339334733a},       {"flee", 0x2cb84b830f94c84f},
    {"engage", 0x51179adc30088420},     {"armies", 0x066d45212b1800d7},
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
