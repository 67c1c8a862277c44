// A crowd's doors.
#include <gtest/gtest.h>

#include <cmath>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(Doors, ADoorThatClosesOnAgentsMovesEachToTheNearerSide) {
  Play play(two_doors());
  const AgentId west = *play.add({-0.65F, 0, 0});
  const AgentId east = *play.add({0.65F, 0, 0});
  ASSERT_TRUE(play.set_door_open(door_on(play, near_door), false));
  play.run(0.5F);
  EXPECT_EQ(play.agent(west)->polygon, 1U);
  EXPECT_EQ(play.agent(east)->polygon, 4U);
  EXPECT_LT(apart(play.at(west), {-1, 0, 0}), 0.7F);
  EXPECT_LT(apart(play.at(east), {1, 0, 0}), 0.7F);
}

TEST(Doors, DoorsBelongToOneCrowdAndMayOverlap) {
  Play play(two_doors());
  const Play other(play.mesh());
  const auto distance = [](const Play& crowd) {
    return crowd.walking_distance({-5, 0, 0}, {5, 0, 0});
  };
  const DoorId both = *play.add_door(std::vector{near_door, far_door});
  const DoorId near = door_on(play, near_door);
  ASSERT_TRUE(play.set_door_open(both, false));
  ASSERT_TRUE(play.set_door_open(near, false));
  ASSERT_TRUE(play.set_door_open(near, false));
  EXPECT_EQ(distance(play).error().code, ErrorCode::not_found);
  EXPECT_NEAR(*distance(other), 10, 0.01F);
  ASSERT_TRUE(play.remove_door(both));
  EXPECT_NEAR(*distance(play), 2 + 2 * std::hypot(4.0F, 9.5F), 0.01F);
  ASSERT_TRUE(play.set_door_open(near, true));
  EXPECT_NEAR(*distance(play), 10, 0.01F);
}

TEST(Doors, ADoorStaysShutWhenItsTileIsReplaced) {
  NavMesh mesh = two_doors();
  Play play(mesh);
  ASSERT_TRUE(play.set_door_open(door_on(play, near_door), false));
  const TileKey key{1, 0, 0};
  ASSERT_TRUE(mesh.change_tiles({}, {&key, 1}));
  play.run(tick);
  ASSERT_TRUE(put_slab(mesh, 7, {-1, -0.5F, 1, 0.5F}));
  EXPECT_TRUE(play.raycast({-5, 0, 0}, {5, 0, 0})->hit);
  play.run(tick);
  EXPECT_TRUE(play.raycast({-5, 0, 0}, {5, 0, 0})->hit);
  EXPECT_FALSE(mesh.raycast({-5, 0, 0}, {5, 0, 0})->hit);
}

}  // namespace
}  // namespace throng::test
