// Adding, changing and removing agents.
#include <gtest/gtest.h>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Agents, AnAgentIsPlacedOrSaysThatItIsOffTheMesh) {
  NavMesh mesh = slabs({{0, 0, 10, 10}});
  Play play(mesh);
  EXPECT_EQ(play.at(*play.add({5, 2, 5})), (Vec3{5, 0, 5}));
  EXPECT_EQ(play.at(*play.add({11, 0, 2})), (Vec3{10, 0, 2}));
  const AgentId walled_in = play.send({15, 0, 8}, {1, 0, 8});
  play.run(1);
  EXPECT_EQ(play.state(walled_in), AgentState::off_mesh);
  EXPECT_EQ(play.at(walled_in), (Vec3{15, 0, 8}));

  Play generous(mesh, {.placement_reach = {6, 1, 6}});
  EXPECT_EQ(generous.at(*generous.add({15, 0, 8})), (Vec3{10, 0, 8}));

  ASSERT_TRUE(put_slab(mesh, 1, {10, 0, 20, 10}));
  play.finish(8);
  EXPECT_EQ(play.told(walled_in),
            (Told{EventType::left_mesh, EventType::entered_mesh, EventType::arrived}));
}

TEST(Agents, ANewAgentInheritsNothingFromOneRemovedOnALink) {
  Play play(slabs({{0, 0, 10, 10}, {16, 0, 26, 10}}, {{.start = {9, 0, 5}, .end = {17, 0, 5}}}));
  const AgentId old = play.send({7, 0, 5}, {25, 0, 5}, {.user_data = 42});
  play.run(1.8F);
  ASSERT_EQ(play.state(old), AgentState::on_link);
  ASSERT_TRUE(play.remove(old));
  const AgentId fresh = *play.add({2, 0, 2});
  play.run(3);
  EXPECT_EQ(fresh.index, old.index);
  EXPECT_EQ(play.at(fresh), (Vec3{2, 0, 2}));
  EXPECT_EQ(play.state(fresh), AgentState::idle);
  EXPECT_EQ(play.agent(fresh)->user_data, 0U);
  EXPECT_EQ(play.told(fresh), Told{});
  EXPECT_EQ(play.told(old), (Told{EventType::link_started, EventType::replaced}));
  EXPECT_EQ(play.move_to(old, {}).error().code, ErrorCode::stale_handle);
}

TEST(Agents, SettingsCanBeReadBackAndChanged) {
  Play play(open_field());
  const AgentId walker = play.send({-40, 0, 0}, {40, 0, 0}, {.user_data = 9, .separate = true});
  AgentDef def = *play.def(walker);
  EXPECT_TRUE(def.separate);
  EXPECT_EQ(def.braking, 0);
  def.max_speed = 7;
  play.run(1);
  ASSERT_TRUE(play.set_def(walker, def));
  play.run(1);
  EXPECT_NEAR(play.speed(walker), 7, 1e-3F);
  EXPECT_EQ(play.agent(walker)->user_data, 9U);
}

}  // namespace
}  // namespace throng::test
