// Digests of all that a host sees of each scene: positions, velocities, facings, states and events.
//
// A change of structure, layout or vector kernels must leave them as they are. A change of movement
// pins new ones, and raises `simulation_version`.
#include <gtest/gtest.h>

#include <set>

#include "base/archive.hpp"
#include "determinism/scenes.hpp"
#include "support/invariants.hpp"

namespace throng::test {
namespace {

struct Pinned {
  const char* scene;
  std::uint64_t digest;
};

void PrintTo(const Pinned& pinned, std::ostream* out) { *out << pinned.scene; }

constexpr Pinned pinned_digests[] = {
    {"market", 0x3047d1f45448cd99},     {"horde", 0x323689061cbfa5da},
    {"yards", 0x325af7407eecae23},      {"hunt", 0x3ec2b055e5f77026},
    {"crossing", 0xe3d009faf6745fcb},   {"archers", 0xeb9bc829ac7857e5},
    {"move_to", 0x05c358386f42aeb8},    {"follow_route", 0xd3e4148f9b7e6d51},
    {"move_group", 0x114bd5fd67e6a953}, {"chase", 0x7cee9f656c1f985e},
    {"follow", 0xfa59c67d9e919449},     {"hold_velocity", 0x3a33e50d50ec014e},
    {"flee", 0xd2b720abfa256675},       {"engage", 0xfba8480d120b48e2},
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
