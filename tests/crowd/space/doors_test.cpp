// A crowd's doors.
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "crowd/levels.hpp"
#include "crowd/world.hpp"
#include "support/dice.hpp"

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

TEST(Doors, AChangeOfTheMeshLooksOnlyAtTheDoorsNearIt) {
  // A square of the doors' grid is 16 wide, and holds 16 of these polygons.
  Crowd crowd(from_rows(std::vector(40, std::string(40, '.')), 4));
  for (PolygonRef ref = 1; ref <= 1600; ++ref) ASSERT_TRUE(crowd.add_door({&ref, 1}));
  auto& world = const_cast<sim::World&>(sim::World::of(crowd));
  const nav::Box box = nav::Box::around(world.store.mesh.to_local({72, 0, 72}), {2, 2, 2});
  EXPECT_EQ(world.space.doors.apply(world.store, box), 16U);
}

TEST(Doors, DoorsThatComeAndGoKeepTheirPolygonsInOrderAndTakeTheLowestHandle) {
  const NavMesh mesh = from_rows(std::vector(6, std::string(6, '.')), 9);
  Crowd crowd(mesh);
  Crowd restored(mesh);
  std::map<std::uint32_t, std::pair<DoorId, DoorInfo>> doors;
  Dice dice(1);
  for (int change = 0; change < 300; ++change) {
    ASSERT_TRUE(restored.restore(crowd.save())->exact);
    const auto known = doors.find(dice.below(16));
    if (known == doors.end()) {
      std::vector<PolygonRef> refs(1 + dice.below(4));
      for (PolygonRef& ref : refs) ref = 1 + dice.below(36);
      std::uint32_t lowest = 0;
      while (doors.contains(lowest)) ++lowest;
      const DoorId id = *crowd.add_door(refs);
      ASSERT_EQ(id.index, lowest);
      ASSERT_EQ(*restored.add_door(refs), id);
      doors[lowest] = {id, {refs}};
    } else if (auto& [id, info] = known->second; dice.one_in(2)) {
      info.open = !info.open;
      ASSERT_TRUE(crowd.set_door_open(id, info.open) && restored.set_door_open(id, info.open));
    } else {
      ASSERT_TRUE(crowd.remove_door(id) && restored.remove_door(id));
      doors.erase(known);
    }
    ASSERT_EQ(restored.state_hash(), crowd.state_hash());
    ASSERT_TRUE(restored.restore(crowd.save({.exact = false})));
    std::array<bool, 37> is_shut{};
    for (const auto& [index, door] : doors) {
      ASSERT_EQ(crowd.door(door.first)->polygons, door.second.polygons);
      ASSERT_EQ(restored.door(door.first)->polygons, door.second.polygons);
      for (const PolygonRef ref : door.second.polygons) is_shut[ref] |= !door.second.open;
    }
    const nav::Mesh& floor = sim::World::of(crowd).store.mesh;
    for (PolygonRef ref = 1; ref < is_shut.size(); ++ref) {
      ASSERT_EQ(floor.poly(floor.find(ref)).is_shut(nav::shut_by::door), is_shut[ref]);
    }
  }
}

}  // namespace
}  // namespace throng::test
