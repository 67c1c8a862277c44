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
    {"market", 0x4dfddb9a8bf25c51},     {"horde", 0x21e5b8656da3d080},
    {"yards", 0x9ac84f16eb615904},      {"hunt", 0x11ce52e2df165aa7},
    {"crossing", 0x1fca0a42b2f29488},   {"archers", 0x71a034e994a4d5f8},
    {"move_to", 0xe72b557ea17abdab},    {"follow_route", 0x96e42f19949bc464},
    {"move_group", 0x05587771edb043ef}, {"chase", 0x512745fe6b1fcb58},
    {"follow", 0xb3cc5438910b8567},     {"hold_velocity", 0x0b75f2de891d7af0},
    {"camp", 0xafb185b363a7f161},       {"flee", 0xcaaf3024867b719f},
    {"engage", 0x39a81b3c6dfb061f},     {"armies", 0xadebe2e7156c4dda},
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
