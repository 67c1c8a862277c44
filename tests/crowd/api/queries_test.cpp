// A crowd's queries: paths, raycasts and finding agents.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(CrowdQueries, PathsAndRaysHonourObstacles) {
  Play play(open_field());
  play.add_obstacle({.radius = 2}).value();
  const RayHit ray = *play.raycast({-10, 0, 0}, {10, 0, 0});
  EXPECT_TRUE(ray.hit);
  EXPECT_NEAR(ray.end.position.x, -2.6F, 0.1F);
  EXPECT_LT(apart(ray.normal, {-1, 0, 0}), 0.3F);
  EXPECT_FALSE(play.raycast({-10, 0, 3}, {10, 0, 3})->hit);
  EXPECT_TRUE(play.raycast({-10, 0, 3}, {10, 0, 3}, {.radius = 1.5F})->hit);

  const Path path = *play.find_path({-10, 0, 0}, {10, 0, 0});
  // Two tangents and an arc.
  EXPECT_NEAR(path.length, 20.68F, 0.25F);
  EXPECT_FALSE(path.partial);
  for (const PathCorner& corner : path.corners) EXPECT_GT(apart(corner.position, {}), 2.55F);
  EXPECT_EQ(*play.walking_distance({-10, 0, 0}, {10, 0, 0}), path.length);
}

TEST(CrowdQueries, PathsAndRaysHonourTheWalkersSize) {
  const Play play(
      slabs({{-20, -9, -1, 20}, {-1, -0.2F, 1, 0.2F}, {-1, 8, 1, 12}, {1, -9, 20, 20}}));
  const Vec3 from{-8, 0, 0};
  const Vec3 to{8, 0, 0};
  EXPECT_NEAR(*play.walking_distance(from, to), 16, 0.01F);
  EXPECT_GT(*play.walking_distance(from, to, {.radius = 1.5F}), 23);
  EXPECT_EQ(play.walking_distance(from, to, {.radius = 3}).error().code, ErrorCode::not_found);
  EXPECT_TRUE(play.find_path(from, to, {.radius = 3})->partial);
  EXPECT_FALSE(play.raycast(from, to)->hit);
  EXPECT_TRUE(play.raycast(from, to, {.radius = 1.5F})->hit);
}

TEST(CrowdQueries, AgentsAreFoundByShapeMaskFloorAndSight) {
  Play play(slabs({{-20, -20, 2, 20}, {3, -20, 20, 20}, {-20, -20, 20, 20, 5}}));
  const AgentId touching = *play.add({-5.5F, 0, 0});
  const AgentId foe = *play.add({0, 0, 2}, {.collision_layers = 2});
  const AgentId hidden = *play.add({4, 0, 0});
  const AgentId above = *play.add({0, 5, 0});
  const AgentId far = *play.add({-8, 0, 8});
  const auto find = [&](const Volume& volume, const FindOptions& query = {}) {
    std::vector<AgentId> found{far};
    EXPECT_TRUE(play.find_agents(volume, found, query));
    return found;
  };
  // Before any step, and after one.
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(find({.radius = 5}), (std::vector{touching, foe, hidden}));
    EXPECT_EQ(find({.radius = 5}, {.collision_mask = 2}), std::vector{foe});
    EXPECT_EQ(find({.radius = 5}, {.needs_sight = true}), (std::vector{touching, foe}));
    EXPECT_EQ(find({.height = 6, .radius = 1}), std::vector{above});
    EXPECT_EQ(find({.half_x = 12, .half_z = 0.5F, .yaw = pi / 4}), std::vector{far});
    play.run(tick);
  }
  ASSERT_TRUE(play.teleport(far, {0, 0, -2}));
  ASSERT_TRUE(play.remove(foe));
  EXPECT_EQ(find({.radius = 3}), std::vector{far});
}

TEST(CrowdQueries, TheChangedAreExactlyThoseWhoDiffer) {
  Play play(two_doors());
  const auto ids = add_all(play, block({-10, 0, 0}, 4, 4, 1.5F), {.turn_speed = 3});
  std::vector<AgentId> found;
  play.run(tick);
  play.find_changed(found);
  EXPECT_EQ(found, ids);
  for (int step = 0; step < 400; ++step) {
    const std::vector<AgentInfo> before(play.agents().begin(), play.agents().end());
    if (step == 10) play.move_to(ids[1], {5, 0, 0}).value();
    EXPECT_TRUE(step != 300 || play.teleport(ids[2], {20, 0, 0}));
    EXPECT_TRUE(step != 320 || play.face(ids[3], {-1, 0, -1}));
    EXPECT_TRUE(step != 370 || play.pause(ids[4]));
    play.run(tick);
    std::vector<AgentId> expected;
    for (const AgentInfo& old : before) {
      const AgentInfo now = *play.agent(old.id);
      if (now.position != old.position || now.facing != old.facing || now.state != old.state) {
        expected.push_back(old.id);
      }
    }
    play.find_changed(found);
    ASSERT_EQ(found, expected) << step;
  }
  EXPECT_TRUE(found.empty());
}

}  // namespace
}  // namespace throng::test
