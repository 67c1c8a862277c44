// Exporting an agent from one crowd and importing it into another.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"
#include "crowd/two_yards.hpp"
#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

TEST(HandOver, AnAgentWalksOnInTheNextZoneWithItsSettingsAndOrders) {
  Play west(slabs({{-30, -9, 2, 9}}));
  const AgentId before = west.send({-20, 0, 0}, {-5, 0, 0},
                                   {.radius = 0.5F,
                                    .filter = *west.add_filter({.exclude = 4}),
                                    .avoidance = *west.add_avoidance({.rings = 2}),
                                    .user_data = 42});
  ASSERT_TRUE(
      west.follow_route(before, std::array<Vec3, 2>{{{0, 0, 5}, {1, 0, -5}}}, {.queue = true}));
  west.run(3.5F);
  const std::uint64_t hash = west.state_hash();
  const std::vector<std::byte> exported = *west.export_agent(before);
  EXPECT_EQ(west.state_hash(), hash);

  Play east(slabs({{-12, -9, 30, 9}}));
  east.send({20, 0, 0}, {21, 0, 0});
  const FilterId equal = *east.add_filter({.exclude = 4});
  const ImportInfo after = *east.import_agent(exported);
  EXPECT_EQ(east.at(after.agent), west.at(before));
  EXPECT_EQ(east.agent(after.agent)->velocity, west.agent(before)->velocity);
  const AgentDef def = *east.def(after.agent);
  EXPECT_EQ(def.user_data, 42U);
  EXPECT_EQ(def.radius, 0.5F);
  EXPECT_EQ(def.filter, equal);
  EXPECT_EQ(east.avoidance(def.avoidance)->rings, 2U);
  EXPECT_EQ(after.orders, (std::vector<OrderId>{2, 3}));
  east.run(0.2F, [&] { EXPECT_GT(east.speed(after.agent), 3.4F); });
  east.finish(20);
  EXPECT_EQ(east.told(after.agent), (Told{EventType::arrived, EventType::arrived}));
  EXPECT_EQ(east.history.back().order, 3U);
  EXPECT_LT(apart(east.at(after.agent), {1, 0, -5}), 0.3F);
}

TEST(HandOver, AGoalBeyondTheZoneEndsAsNearAsItCanGet) {
  Play world(open_field());
  const AgentId bold = world.send({0, 0, 0}, {40, 0, 0});
  const AgentId strict = *world.add({0, 0, 4});
  ASSERT_TRUE(world.move_to(strict, {40, 0, 0}, {.partial = false}));
  Play zone(open_field(10));
  const AgentId first = zone.import_agent(*world.export_agent(bold))->agent;
  const AgentId second = zone.import_agent(*world.export_agent(strict))->agent;
  zone.finish(10);
  EXPECT_EQ(zone.told(first), Told{EventType::nearest});
  EXPECT_LT(apart(zone.at(first), {10, 0, 0}), 0.3F);
  EXPECT_EQ(zone.told(second), Told{EventType::blocked});
}

TEST(HandOver, AChaseGoesOnAfterWhomTheHostNames) {
  Play from(open_field());
  const AgentId hound = *from.add({0, 0, 0});
  ASSERT_TRUE(from.chase(hound, *from.add({9, 0, 0}), {.reach = 3, .end_on_arrival = true}));
  const std::vector<std::byte> exported = *from.export_agent(hound);
  Play to(open_field(20));
  to.add({9, 0, 9}).value();
  to.add({9, 0, 0}).value();
  const AgentId target = *to.add({-15, 0, 0});
  const AgentId led = to.import_agent(exported, {.quarry = target})->agent;
  const AgentId astray = to.import_agent(exported, {.position = Vec3{0, 0, 15}})->agent;
  to.finish(10);
  EXPECT_EQ(to.told(led), Told{EventType::arrived});
  EXPECT_NEAR(apart(to.at(led), to.at(target)), 3, 0.7);
  EXPECT_EQ(to.told(astray), Told{EventType::target_lost});
  EXPECT_EQ(to.at(astray), (Vec3{0, 0, 15}));
}

TEST(HandOver, ALeashsPostMovesWithTheAgent) {
  Play from(open_field());
  const AgentId hound = *from.add({0, 0, 0});
  ASSERT_TRUE(from.chase(hound, *from.add({9, 0, 0}), {.leash = 15, .post = Vec3{-10, 0, 0}}));
  const std::vector<std::byte> exported = *from.export_agent(hound);
  // The second post would lie beyond the floor, and so is where the agent arrives.
  for (const auto& [arrival, turning_point] : {std::pair{520.0F, 525.0F}, {501.0F, 516.0F}}) {
    Play to(slabs({{500, -9, 560, 9}}));
    const AgentId target = *to.add({555, 0, 0});
    const AgentId here =
        to.import_agent(exported, {.position = Vec3{arrival, 0, 0}, .quarry = target})->agent;
    to.finish(10);
    ASSERT_EQ(to.told(here), Told{EventType::too_far});
    EXPECT_NEAR(to.history.back().position.x, turning_point, 1.5);
  }
}

TEST(HandOver, TheTargetStandsOnlyForTheFirstAgentThatItsOrdersName) {
  Play from(open_field());
  const AgentId hound = from.send({0, 0, 0}, {2, 0, 0});
  const AgentId hare = *from.add({9, 0, 0});
  const AgentId fox = *from.add({0, 0, 9});
  for (const AgentId target : {hare, fox, hare}) {
    ASSERT_TRUE(from.chase(hound, target, {.end_on_arrival = true, .queue = true}));
  }
  Play to(open_field());
  const AgentId target = *to.add({-9, 0, 0});
  const AgentId here = to.import_agent(*from.export_agent(hound), {.quarry = target})->agent;
  to.finish(15);
  EXPECT_EQ(to.told(here), (Told{EventType::arrived, EventType::arrived, EventType::target_lost,
                                 EventType::arrived}));
}

TEST(HandOver, TheHostLearnsTheNewIdsOfWhatItEmits) {
  Play from(open_field());
  const AgentId rat = *from.add({1.5F, 0, 0.5F});
  for (const char* name : {"noise", "smell"}) {
    ASSERT_TRUE(from.emit(rat, *from.influence().add_layer({.name = name}), rings));
  }
  Play to(open_field());
  InfluenceMap& map = to.influence();
  const LayerId smell = *map.add_layer({.name = "smell"});
  const LayerId noise = *map.add_layer({.name = "noise"});
  const SourceId native = *map.add_source(smell, cell(9, 9), rings);
  const ImportInfo info = *to.import_agent(*from.export_agent(rat));
  ASSERT_EQ(info.sources.size(), 2U);
  EXPECT_EQ(map.source(info.sources[0])->layer, noise);
  EXPECT_EQ(map.source(info.sources[1])->layer, smell);
  for (const SourceId source : info.sources) EXPECT_TRUE(map.remove_source(source));
  EXPECT_EQ(map.sources(), std::vector{native});
}

TEST(HandOver, LayersAreFoundByName) {
  Play from(open_field());
  const LayerId fire = *from.influence().add_layer({.name = "fire"});
  const LayerId noise = *from.influence().add_layer({.name = "noise"});
  const AgentId rat = *from.add({1.5F, 0, 0.5F});
  ASSERT_TRUE(from.emit(rat, noise, rings) && from.flee(rat, fire));
  const std::vector<std::byte> exported = *from.export_agent(rat);

  Play to(open_field());
  const LayerId other_noise = *to.influence().add_layer({.name = "noise"});
  const std::uint64_t before = to.state_hash();
  EXPECT_TRUE(refused(to.import_agent(exported), ErrorCode::not_found, "no layer named \"fire\""));
  EXPECT_EQ(to.state_hash(), before);
  const LayerId other_fire = *to.influence().add_layer({.name = "fire"});
  to.influence().add_source(other_fire, cell(0, 0), rings).value();
  const AgentId here = to.import_agent(exported)->agent;
  to.run(6);
  EXPECT_EQ(*to.influence().value(other_fire, to.at(here)), 0);
  EXPECT_EQ(*to.influence().value(other_noise, to.at(here)), 10);
}

TEST(HandOver, OneOnALinkArrivesAtItsEnd) {
  Play from(TwoYards{}.mesh());
  const AgentId jumper = from.send({-3, 0, 8}, {9, 0, 8});
  from.run(1);
  ASSERT_EQ(from.state(jumper), AgentState::on_link);
  Play to(TwoYards{}.mesh({TwoYards::east}));
  const AgentId here = to.import_agent(*from.export_agent(jumper))->agent;
  EXPECT_EQ(to.at(here), (Vec3{2, 0, 8}));
  to.finish(5);
  EXPECT_EQ(to.told(here), Told{EventType::arrived});
}

TEST(HandOver, ARefusalChangesNothing) {
  Play from(open_field());
  const AgentId agent = from.send({}, {9, 0, 0}, {.filter = *from.add_filter({.exclude = 4})});
  const std::vector<std::byte> exported = *from.export_agent(agent);
  Play to(open_field());
  const std::uint64_t before = to.state_hash();
  for (std::size_t size = 0; size < exported.size(); ++size) {
    ASSERT_FALSE(to.import_agent({exported.data(), size}));
  }
  EXPECT_TRUE(refused(to.import_agent(from.save()), ErrorCode::bad_data, "holds a crowd"));
  EXPECT_TRUE(refused(to.import_agent(exported, {.position = Vec3{NAN, 0, 0}}),
                      ErrorCode::invalid_argument, "position"));
  EXPECT_TRUE(
      refused(to.import_agent(exported, {.quarry = {3, 1}}), ErrorCode::stale_handle, "agent 3"));
  EXPECT_EQ(to.state_hash(), before);
  EXPECT_TRUE(refused(to.export_agent(agent), ErrorCode::stale_handle, "no agent"));
}

TEST(HandOver, AnImportKeepsTheEventsOfThoseWhoseFloorHasJustGone) {
  NavMesh mesh = slabs({{0, 0, 10, 10}, {20, 0, 30, 10}});
  Play play(mesh);
  const AgentId stays = *play.add({5, 0, 5});
  const AgentId falls = *play.add({25, 0, 5});
  const TileKey island{1, 0, 0};
  ASSERT_TRUE(mesh.change_tiles({}, {&island, 1}));
  ASSERT_TRUE(play.import_agent(*play.export_agent(stays)));
  play.run(tick);
  EXPECT_EQ(play.told(falls), Told{EventType::left_mesh});
}

}  // namespace
}  // namespace throng::test
