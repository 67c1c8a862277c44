// The calls for many agents, held against loops of single calls.
#include <gtest/gtest.h>

#include <cstring>
#include <tuple>

#include "crowd/levels.hpp"
#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

/// What a host keeps for each agent.
struct HostUnit {
  AgentId id;
  Vec3 position;
  Vec3 goal;
  Vec3 velocity;
  Vec3 facing;
  AgentState state = AgentState::idle;
  OrderId order = 0;
  std::uint64_t user_data = 0;
  SteeringInfo steering;
  AgentDef def;
};

/// More than two batches of a read. Neighbours in the list often share a goal.
std::vector<HostUnit> host_units() {
  std::vector<HostUnit> units;
  for (const Vec3 place : block({-15, 0, 2}, 10, 9, 2)) {
    const std::size_t number = units.size();
    units.push_back({.position = place,
                     .goal = {15, 0, static_cast<float>(number / 2 % 15)},
                     .def = {.radius = number % 3 == 0 ? 0.4F : 0.6F, .user_data = number}});
  }
  return units;
}

AgentArrays arrays_in(std::vector<HostUnit>& units) {
  return {.ids = {units, &HostUnit::id},
          .positions = {units, &HostUnit::position},
          .velocities = {units, &HostUnit::velocity},
          .facings = {units, &HostUnit::facing},
          .states = {units, &HostUnit::state},
          .orders = {units, &HostUnit::order},
          .user_data = {units, &HostUnit::user_data},
          .steering = {units, &HostUnit::steering}};
}

void expect_as_read_singly(const Crowd& crowd, AgentId id, const HostUnit& unit) {
  const AgentInfo info = *crowd.agent(id);
  EXPECT_EQ(std::tie(unit.id, unit.position, unit.velocity, unit.facing),
            std::tie(info.id, info.position, info.velocity, info.facing));
  EXPECT_EQ(std::tie(unit.state, unit.order, unit.user_data),
            std::tie(info.state, info.order, info.user_data));
  const auto fields = [](const SteeringInfo& one) {
    return std::tuple(one.wanted_velocity, one.chosen_velocity, one.status, one.partial, one.aim,
                      one.end.position, one.end.polygon, one.corridor_size);
  };
  EXPECT_EQ(fields(unit.steering), fields(*crowd.steering(id)));
}

/// Walkers, one of whom is paused, with a gap among the handles and one agent off the mesh.
std::vector<AgentId> fill_with_walkers(Play& play) {
  std::vector<AgentId> ids;
  for (const HostUnit& unit : host_units())
    ids.push_back(play.send(unit.position, unit.goal, unit.def));
  ids.push_back(*play.add({0, 90, 0}));
  play.run(1.5F);
  play.pause(ids[3]);
  play.remove(ids[40]);
  ids.erase(ids.begin() + 40);
  return ids;
}

TEST(BulkRead, AllAgentsComeInTheOrderOfTheirHandles) {
  Play play(two_doors());
  const std::vector<AgentId> ids = fill_with_walkers(play);
  std::vector<HostUnit> units(ids.size() + 1);
  ASSERT_EQ(*play.read_all(arrays_in(units)), ids.size());
  for (std::size_t k = 0; k < ids.size(); ++k) expect_as_read_singly(play, ids[k], units[k]);
  EXPECT_FALSE(units.back().id);
}

TEST(BulkRead, AShortArrayGetsWhatFitsOfAllAgents) {
  Play play(two_doors());
  const std::vector<AgentId> ids = fill_with_walkers(play);
  std::vector<AgentId> found(36);
  ASSERT_EQ(*play.read_all({.ids = {found.data(), 35}}), ids.size());
  EXPECT_EQ(found[34], ids[34]);
  EXPECT_FALSE(found[35]);
}

TEST(BulkRead, ListedAgentsComeInTheOrderOfTheList) {
  Play play(two_doors());
  std::vector<AgentId> ids = fill_with_walkers(play);
  std::ranges::reverse(ids);
  ids.push_back(ids[5]);
  std::vector<HostUnit> units(ids.size());
  ASSERT_TRUE(play.read_many(ids, arrays_in(units)));
  for (std::size_t k = 0; k < ids.size(); ++k) expect_as_read_singly(play, ids[k], units[k]);
}

TEST(BulkRead, LeavesTheBytesBetweenItemsAloneAndNeedsNoAlignment) {
  Play play(open_field());
  add_all(play, {{1, 0, 2}, {3, 0, 4}});
  constexpr std::size_t stride = sizeof(Vec3) + 1;
  std::vector<char> bytes(2 * stride, '-');
  ASSERT_TRUE(play.read_all({.positions = {reinterpret_cast<Vec3*>(bytes.data()), 2, stride}}));
  Vec3 second;
  std::memcpy(&second, &bytes[stride], sizeof second);
  EXPECT_EQ(second, (Vec3{3, 0, 4}));
  EXPECT_EQ(bytes[stride - 1], '-');
  EXPECT_EQ(bytes.back(), '-');
}

TEST(BulkRead, ARefusedOneWritesNothing) {
  Play play(two_doors());
  std::vector<AgentId> ids = fill_with_walkers(play);
  std::vector<Vec3> positions(ids.size());
  EXPECT_TRUE(refused(play.read_many(ids, {.positions = {positions.data(), 2}}),
                      ErrorCode::invalid_argument, "positions has room for 2, but there are 90"));
  EXPECT_TRUE(refused(play.read_all({.positions = {positions.data(), 2, 8}}),
                      ErrorCode::invalid_argument, "the stride of positions is 8"));
  play.remove(ids[70]);
  EXPECT_TRUE(refused(play.read_many(ids, {.positions = positions}), ErrorCode::stale_handle,
                      "entry 70: the crowd has no agent 71"));
  EXPECT_EQ(positions, std::vector<Vec3>(ids.size()));
}

TEST(BulkRead, AllocatesNothing) {
  std::size_t allocations = 0;
  const Allocator counting{[](void* count, std::size_t bytes, std::size_t alignment) {
                             ++*static_cast<std::size_t*>(count);
                             return ::operator new (bytes, std::align_val_t{alignment});
                           },
                           [](void*, void* block, std::size_t, std::size_t alignment) {
                             ::operator delete (block, std::align_val_t{alignment});
                           },
                           &allocations};
  Play play(two_doors(), {.allocator = counting});
  const std::vector<AgentId> ids = fill_with_walkers(play);
  std::vector<HostUnit> units(ids.size());
  allocations = 0;
  ASSERT_TRUE(play.read_all(arrays_in(units)));
  ASSERT_TRUE(play.read_many(ids, arrays_in(units)));
  EXPECT_EQ(allocations, 0U);
}

TEST(BulkChange, AddsAndGoalsGiveTheSameStateAsSingleCalls) {
  Play single(two_doors());
  Play bulk(two_doors());
  for (Play* play : {&single, &bulk}) {
    const std::vector<AgentId> earlier = add_all(*play, block({20, 0, -8}, 3, 2, 2));
    play->send({25, 0, 0}, {-25, 0, 0});
    play->run(0.2F);
    for (const std::size_t k : {4U, 1U}) play->remove(earlier[k]);
    play->set_door_open(door_on(*play, near_door), false);
  }
  std::vector<HostUnit> units = host_units();
  ASSERT_TRUE(
      bulk.add_many({units, &HostUnit::position}, {units, &HostUnit::def}, {units, &HostUnit::id}));
  for (const HostUnit& unit : units) ASSERT_EQ(*single.add(unit.position, unit.def), unit.id);
  EXPECT_EQ(bulk.state_hash(), single.state_hash());

  units.push_back({.id = units[7].id, .goal = {-20, 0, 0}});
  for (const MoveOptions options :
       {MoveOptions{.stop_distance = 1, .speed = 2},
        MoveOptions{.max_length = 20, .partial = false, .queue = true}, MoveOptions{}}) {
    for (Play* play : {&single, &bulk}) play->add_obstacle({.base = {15, 0, 3}, .radius = 1});
    ASSERT_TRUE(bulk.move_many({units, &HostUnit::id}, {units, &HostUnit::goal}, options,
                               {units, &HostUnit::order}));
    for (const HostUnit& unit : units) {
      ASSERT_EQ(*single.move_to(unit.id, unit.goal, options), unit.order);
    }
    for (Play* play : {&single, &bulk}) play->run(0.3F);
    EXPECT_EQ(bulk.state_hash(), single.state_hash());
  }
}

TEST(BulkChange, OneDefOrNoneServesAllPositions) {
  Play play(open_field());
  const std::vector<Vec3> places = block({}, 3, 1, 4);
  std::vector<AgentId> ids(places.size());
  const AgentDef giant{.radius = 1.5F};
  ASSERT_TRUE(play.add_many(places, {&giant, 1}, ids));
  EXPECT_EQ(play.agent(ids[2])->radius, 1.5F);
  ASSERT_TRUE(play.add_many(places, {}, ids));
  EXPECT_EQ(play.agent(ids[2])->radius, AgentDef{}.radius);
  ASSERT_TRUE(play.add_many(places));
  ASSERT_TRUE(play.add_many({}));
  EXPECT_EQ(play.agent_count(), 9U);
}

TEST(BulkChange, RefusedAddsNameTheEntryAndAddNobody) {
  Play play(open_field());
  const std::uint64_t before = play.state_hash();
  std::vector<Vec3> places = block({}, 3, 1, 4);
  const std::vector<AgentDef> defs{{}, {.radius = -1}, {}};
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(play.add_many(places, defs), invalid, "entry 1: radius"));
  EXPECT_TRUE(refused(play.add_many(places, {defs.data(), 2}), invalid, "2 defs for 3 positions"));
  AgentId only;
  EXPECT_TRUE(refused(play.add_many(places, {}, {&only, 1}), invalid, "added has room for 1"));
  EXPECT_TRUE(refused(play.add_many({places.data(), std::size_t{Crowd::max_agents} + 1}),
                      ErrorCode::limit, "at most"));
  places[2].x = NAN;
  EXPECT_TRUE(refused(play.add_many(places), invalid, "entry 2: position"));
  EXPECT_EQ(play.state_hash(), before);
}

TEST(BulkChange, RefusedGoalsNameTheEntryAndSendNobody) {
  Play play(open_field());
  std::vector<Vec3> goals = block({}, 3, 1, 4);
  std::vector<AgentId> ids = add_all(play, goals);
  const AgentId player = *play.add({9, 0, 9}, {.host_moved = true});
  const std::uint64_t before = play.state_hash();
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(play.move_many(ids, {goals.data(), 2}), invalid, "2 goals for 3 agents"));
  EXPECT_TRUE(refused(play.move_many(ids, goals, {.speed = -1}), invalid, "speed"));
  EXPECT_TRUE(refused(play.move_many(ids, goals, {.max_length = -1}), invalid, "max_length"));
  goals[2].x = 500;
  EXPECT_TRUE(refused(play.move_many(ids, goals), ErrorCode::off_mesh, "entry 2: the goal"));
  ids[1] = player;
  EXPECT_TRUE(refused(play.move_many(ids, goals), invalid, "entry 1: agent 3 is host_moved"));
  ids[0] = {};
  EXPECT_TRUE(refused(play.move_many(ids, goals), ErrorCode::stale_handle, "entry 0: "));
  EXPECT_EQ(play.state_hash(), before);
}

}  // namespace
}  // namespace throng::test
