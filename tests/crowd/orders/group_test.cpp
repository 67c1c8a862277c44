// One order for many agents.
#include <gtest/gtest.h>

#include <algorithm>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

NavMesh two_fields() { return slabs({{-60, -30, -1, 30}, {-1, -2.5F, 1, 2.5F}, {1, -30, 80, 30}}); }

/// Radii from 0.4 to 0.8 and speeds from 2.5 to 4.
std::vector<AgentId> army(Play& play, const std::vector<Vec3>& places) {
  std::vector<AgentId> ids;
  for (const Vec3 place : places) {
    ids.push_back(
        *play.add(place, {.radius = 0.4F + 0.2F * static_cast<float>(ids.size() % 3),
                          .max_speed = 2.5F + 0.5F * static_cast<float>(ids.size() % 4)}));
  }
  return ids;
}

std::uint32_t searches_in(Play& play, float seconds) {
  std::uint32_t searches = 0;
  play.run(seconds, [&] { searches += play.stats().searches; });
  return searches;
}

TEST(Groups, TwoOrdersTakeOneSearchEachAndEveryUnitReports) {
  for (const bool formation : {false, true}) {
    SCOPED_TRACE(formation ? "in formation" : "loose");
    Play play(two_fields());
    const std::vector<Vec3> starts = block({-35, 0, 0}, 20, 10, 2);
    const std::vector<AgentId> ids = army(play, starts);
    const GroupOptions options{.keep_formation = formation};
    // The members of a formation soon search for their own ways to the door.
    const float planning_time = formation ? tick : 1;
    const OrderId first = *play.move_group(ids, {40, 0, 10}, options);
    EXPECT_EQ(searches_in(play, planning_time), 1U);
    const auto keeps_pace = [&] {
      for (const AgentInfo& unit : play.agents()) {
        // The pace ends with the order. A push may add a tenth.
        ASSERT_LT(apart(unit.velocity, {}), formation && unit.order != 0 ? 2.8F : 4.45F);
      }
    };
    play.run(10, keeps_pace);
    const OrderId second = *play.move_group(ids, {45, 0, -10}, options);
    EXPECT_EQ(searches_in(play, planning_time), 1U);
    EXPECT_LT(play.finish(120, keeps_pace), 120);

    for (const Event& event : play.history) {
      ASSERT_EQ(event.order, event.type == EventType::replaced ? first : second);
    }
    for (const AgentId id : ids) {
      ASSERT_EQ(play.told(id), (Told{EventType::replaced, EventType::arrived}));
    }
  }
}

TEST(Groups, NobodyWalksToAndFroAroundItsOwnPack) {
  for (const float start : {-35.0F, -34.5F}) {
    Play play(two_fields());
    const std::vector<AgentId> ids = army(play, block({start, 0, 0}, 20, 10, 2));
    play.move_group(ids, {40, 0, 10}, {.keep_formation = false}).value();
    play.run(11);
    play.move_group(ids, {45, 0, -10}, {.keep_formation = false}).value();
    EXPECT_LT(play.finish(70), 70) << start;
  }
}

TEST(Groups, AFormationHoldsItsShapeOnTheWay) {
  Play play(open_field());
  const std::vector<Vec3> starts = block({-30, 0, 0}, 4, 4, 2.5F);
  const std::vector<AgentId> ids = army(play, starts);
  play.move_group(ids, {30, 0, 20}, {.keep_formation = true}).value();
  play.finish(40, [&] {
    const Vec3 moved{play.at(ids[0]).x - starts[0].x, 0, play.at(ids[0]).z - starts[0].z};
    for (std::size_t k = 0; k < ids.size(); ++k) {
      ASSERT_LT(apart(play.at(ids[k]), {starts[k].x + moved.x, 0, starts[k].z + moved.z}), 0.6F);
    }
  });
  EXPECT_EQ(count_told(play, EventType::arrived), ids.size());
}

TEST(Groups, AMatchedPaceEndsWithTheOrder) {
  Play play(open_field());
  const std::vector ids{*play.add({0, 0, 0}, {.max_speed = 1}), *play.add({0, 0, 8})};
  play.move_group(ids, {40, 0, 4}, {.match_pace = true}).value();
  play.run(3);
  EXPECT_NEAR(play.speed(ids[1]), 1, 0.05F);
  play.move_to(ids[1], {40, 0, 20}).value();
  play.run(2);
  EXPECT_NEAR(play.speed(ids[1]), 3.5F, 0.05F);
}

TEST(Groups, AllTakeTheWayThatTheLargestFits) {
  Play play(slabs({{-20, -9, -1, 20}, {-1, -0.2F, 1, 0.2F}, {-1, 8, 1, 12}, {1, -9, 20, 20}}));
  const std::vector ids{*play.add({-8, 0, 0}), *play.add({-12, 0, 0}, {.radius = 1.5F})};
  play.move_group(ids, {10, 0, 0}).value();
  play.finish(20, [&] { ASSERT_NE(play.agent(ids[0])->polygon, near_door); });
  EXPECT_EQ(count_told(play, EventType::arrived), 2U);
}

TEST(Groups, AFormationRegainsItsOffsetsBeyondADoor) {
  Play play(two_fields());
  const std::vector<Vec3> starts = block({-35, 0, 0}, 20, 10, 2);
  const std::vector<AgentId> ids = army(play, starts);
  play.move_group(ids, {40, 0, 10}, {.keep_formation = true}).value();
  EXPECT_LT(play.finish(120), 120);
  // Those who let the last ones by go back to their slots.
  play.run(3);
  float worst = 0;
  for (std::size_t k = 0; k < ids.size(); ++k) {
    worst = std::max(worst, apart(play.at(ids[k]), {starts[k].x + 75, 0, starts[k].z + 10}));
  }
  EXPECT_LT(worst, 1.5F);
}

TEST(Groups, ALooseGroupGathersAroundItsGoal) {
  Play play(two_fields());
  const std::vector<AgentId> ids = army(play, block({-35, 0, 0}, 20, 10, 2));
  play.move_group(ids, {45, 0, -10}).value();
  play.finish(120);
  // Their bodies, packed around the goal, would reach about 10.5 from it.
  float farthest = 0;
  for (const AgentId id : ids) farthest = std::max(farthest, apart(play.at(id), {45, 0, -10}));
  EXPECT_LT(farthest, 15);
}

}  // namespace
}  // namespace throng::test
