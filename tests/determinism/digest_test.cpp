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
    {"market", 0x2470a27de2b3e4bd},     {"horde", 0x1d9e2acdb899809f},
    {"yards", 0xa475dfc5f0726ca8},      {"hunt", 0x5f6311db9376af44},
    {"crossing", 0x4f5bff2048142f5c},   {"archers", 0x13e22de0b721c132},
    {"move_to", 0xd9212b0c76a6ac49},    {"follow_route", 0xf492a98b58fa5b85},
    {"move_group", 0x3b3356b0cbcc8efb}, {"chase", 0x6ab11acca628b8bd},
    {"follow", 0x37747d700c7dbff7},     {"hold_velocity", 0x6aeb3a7c819216e0},
    {"camp", 0xd6320e3821ca746d},       {"flee", 0xe35c4fc12ee3e5e6},
    {"engage", 0x9d6c793a274a642c},     {"armies", 0x67f567fe7bf677c5},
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
