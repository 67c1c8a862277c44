// Stepping out of danger under any order, and coming back.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

class Shelter : public testing::Test {
 protected:
  std::vector<AgentId> add_wary(const std::vector<Vec3>& places, const AgentDef& def = {}) {
    std::vector<AgentId> ids = add_all(play, places, def);
    for (const AgentId id : ids) EXPECT_TRUE(play.avoid(id, fire));
    return ids;
  }

  /// A fire that is foreseen for 3 s and burns for 5. Nobody may be in it.
  void burn(Vec3 centre, float radius, const std::vector<AgentId>& ids) {
    play.influence()
        .add_source(fire, centre, Stamp::disc(radius, 10, Falloff::constant),
                    {.delay = 3, .duration = 5})
        .value();
    play.run(3);
    play.run(4.8F, [&] {
      for (const AgentId id : ids) ASSERT_GT(apart(play.at(id), centre), radius - 0.7F) << id.index;
    });
  }

  /// Those who stand leave a fire, and are back in their places after it.
  void expect_to_leave_and_return(const std::vector<AgentId>& ids, Vec3 centre,
                                  AgentState meanwhile) {
    std::vector<AgentInfo> before;
    for (const AgentId id : ids) before.push_back(*play.agent(id));
    burn(centre, 3, ids);
    EXPECT_EQ(play.state(ids[0]), meanwhile);
    EXPECT_EQ(play.agent(ids[0])->cause.reason, Reason::danger);
    play.run(8);
    for (const AgentInfo& was : before) {
      EXPECT_LT(apart(play.at(was.id), was.position), 0.4F) << was.id.index;
      EXPECT_EQ(play.state(was.id), was.state);
      EXPECT_EQ(play.agent(was.id)->cause.reason, Reason::none);
    }
    EXPECT_EQ(play.stats().awake, 0U);
  }

  Play play{open_field()};
  LayerId fire = *play.influence().add_layer();
};

TEST_F(Shelter, IdleAgentsStepOutOfAFireAndComeBack) {
  const auto ids = add_wary(block({}, 3, 3, 1.6F));
  play.run(1);
  expect_to_leave_and_return(ids, {}, AgentState::idle);
  EXPECT_TRUE(play.history.empty());
}

TEST_F(Shelter, SoDoTheMembersOfAFormationThatHasArrived) {
  const auto ids = add_wary(block({-12, 0, 0}, 2, 3, 1.8F));
  play.move_group(ids, {}, {.keep_formation = true}).value();
  play.run(10);
  expect_to_leave_and_return(ids, {}, AgentState::arrived);
}

TEST_F(Shelter, OneWhoseBodyIsPartlyInAFireStepsOut) {
  const Vec3 place{0.5F, 0, 4.2F};
  const auto ids = add_wary({place});
  play.influence()
      .add_source(fire, {0.5F, 0, 0.5F}, Stamp::disc(3.4F, 10, Falloff::constant))
      .value();
  play.run(3);
  EXPECT_GT(apart(play.at(ids[0]), {0.5F, 0, 0.5F}), 3.4F + play.def(ids[0])->radius);
}

TEST_F(Shelter, AFollowerStepsOutAndComesBack) {
  const auto ids = add_wary({{0, 0, -6}});
  play.follow(ids[0], *play.add({0, 0, 5}, {.host_moved = true}), {.behind = 5}).value();
  play.run(5);
  expect_to_leave_and_return(ids, {}, AgentState::waiting);
}

TEST_F(Shelter, ChasersWaitOutsideAFireThatCoversTheirReach) {
  const AgentId player = *play.add({}, {.host_moved = true});
  const auto ids = add_wary(block({-8, 0, 0}, 1, 5, 1.5F));
  for (const AgentId id : ids) play.chase(id, player, {.reach = 2}).value();
  play.run(8);
  burn({}, 4, ids);
  for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::waiting);
  play.run(6);
  for (const AgentId id : ids) EXPECT_EQ(play.state(id), AgentState::arrived);
}

TEST_F(Shelter, AnAttackerPrefersAShelterWithinItsReach) {
  const AgentId player = *play.add({}, {.host_moved = true});
  const auto ids = add_wary({{-12, 0, 0}});
  play.chase(ids[0], player, {.reach = 8}).value();
  play.run(4);
  burn({-6.5F, 0, 0}, 3, ids);
  EXPECT_EQ(play.state(ids[0]), AgentState::arrived);
}

TEST_F(Shelter, AChaserIsNotKeptAwayByItsOwnTargetsStamp) {
  const AgentId player = *play.add({}, {.host_moved = true});
  play.emit(player, fire, Stamp::disc(5, 10)).value();
  const AgentId wolf = add_wary({{-9, 0, 0}})[0];
  play.chase(wolf, player, {.reach = 2}).value();
  play.run(15);
  play.run(3, [&] { ASSERT_EQ(play.state(wolf), AgentState::arrived); });
}

TEST_F(Shelter, ANewOrderEndsItAndARestoredCrowdGoesOnWithIt) {
  const auto ids = add_wary({{0, 0, 0}, {1.5F, 0, 0}});
  play.influence().add_source(fire, {}, Stamp::disc(4, 10), {.duration = 6}).value();
  play.run(3);
  ASSERT_TRUE(play.restore(play.save({.exact = false})));
  play.move_to(ids[1], {20, 0, 0}).value();
  play.run(2, [&] { ASSERT_GT(apart(play.at(ids[0]), {}), 3); });
  play.run(8);
  EXPECT_LT(apart(play.at(ids[0]), {}), 0.4F);
  EXPECT_EQ(play.told(ids[1]), Told{EventType::arrived});
}

TEST_F(Shelter, OneWhoFleesAndCannotGetOutIsWaitingAndNotArrived) {
  Play cell(open_field(2));
  const LayerId gas = *cell.influence().add_layer();
  cell.influence().add_source(gas, {}, Stamp::disc(9, 10, Falloff::constant)).value();
  const AgentId id = *cell.add({});
  cell.run(tick);
  cell.flee(id, gas).value();
  cell.run(4, [&] { ASSERT_NE(cell.state(id), AgentState::arrived); });
  EXPECT_EQ(cell.state(id), AgentState::waiting);
  EXPECT_EQ(cell.agent(id)->cause.reason, Reason::danger);
}

}  // namespace
}  // namespace throng::test
