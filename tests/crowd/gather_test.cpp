// Where a group comes to rest.
#include <gtest/gtest.h>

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

TEST(Groups, B20_AFormationRegainsItsOffsetsBeyondADoor) {
  Play play(two_fields());
  const std::vector<Vec3> starts = block({-35, 0, 0}, 20, 10, 2);
  const std::vector<AgentId> ids = army(play, starts);
  play.move_group(ids, {40, 0, 10}, {.keep_formation = true}).value();
  EXPECT_LT(play.finish(120), 120);
  float worst = 0;
  for (std::size_t k = 0; k < ids.size(); ++k) {
    worst = std::max(worst, apart(play.at(ids[k]), {starts[k].x + 75, 0, starts[k].z + 10}));
  }
  EXPECT_LT(worst, 1.5F);
}

TEST(Groups, ALooseGroupGathersRoundItsGoal) {
  Play play(slabs({{-60, -30, -1, 30}, {-1, -2.5F, 1, 2.5F}, {1, -30, 80, 30}}));
  std::vector<AgentId> ids;
  for (const Vec3 place : block({-35, 0, 0}, 20, 10, 2)) {
    ids.push_back(
        *play.add(place, {.radius = 0.4F + 0.2F * static_cast<float>(ids.size() % 3),
                          .max_speed = 2.5F + 0.5F * static_cast<float>(ids.size() % 4)}));
  }
  play.move_group(ids, {45, 0, -10}).value();
  play.finish(120);
  // Their bodies, packed round the goal, would reach about 10.5 from it.
  float farthest = 0;
  for (const AgentId id : ids) farthest = std::max(farthest, apart(play.at(id), {45, 0, -10}));
  EXPECT_LT(farthest, 15);
}

}  // namespace
}  // namespace throng::test
