// Followers behind their leader.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(Follow, FollowersKeepTheirOffsetsAroundALoop) {
  Play play(open_field());
  const AgentId leader = *play.add({-15, 0, -15}, {.max_speed = 2});
  const std::vector<Vec3> loop{{15, 0, -15}, {15, 0, 15}, {-15, 0, 15}, {-15, 0, -15}};
  play.follow_route(leader, loop).value();
  const auto ids = add_all(play, block({-20, 0, -15}, 3, 2, 1.6F));
  for (const AgentId id : ids) play.follow(id, leader).value();
  // Seen from the leader: x is ahead.
  const auto offset = [&](AgentId id) {
    const AgentInfo lead = *play.agent(leader);
    const float x = play.at(id).x - lead.position.x;
    const float z = play.at(id).z - lead.position.z;
    return Vec3{x * lead.facing.x + z * lead.facing.z, 0, z * lead.facing.x - x * lead.facing.z};
  };
  play.run(11);
  std::vector<Vec3> first;
  for (const AgentId id : ids) first.push_back(offset(id));
  for (int side = 1; side < 4; ++side) {
    play.run(14.5F);
    EXPECT_LT(play.deepest_overlap(), 0.05F);
    for (std::size_t k = 0; k < ids.size(); ++k) {
      EXPECT_LT(first[k].x, -1);
      EXPECT_LT(apart(first[k], {}), 8);
      EXPECT_LT(apart(offset(ids[k]), first[k]), 0.5F) << "side " << side << ", follower " << k;
    }
  }
}

TEST(Follow, AFollowerKeepsTheOffsetThatItIsGivenUntilItsLeaderIsGone) {
  Play play(open_field());
  const AgentId leader = play.send({0, 0, 0}, {20, 0, 0}, {.max_speed = 2});
  const AgentId follower = *play.add({-5, 0, -3});
  play.follow(follower, leader, {.behind = 3, .right = 2}).value();
  play.run(14);
  // With y up, the right of one who faces x is z.
  EXPECT_LT(apart(play.at(follower), {17, 0, 2}), 0.5F);
  ASSERT_TRUE(play.remove(leader));
  play.run(tick);
  EXPECT_EQ(play.told(follower), Told{EventType::target_lost});
}

TEST(Follow, FollowersWhoCannotGetBehindTheirLeaderRestAndLeaveItOnItsGoal) {
  for (const int count : {3, 6}) {
    Play play(slabs({{-60, -0.3F, 60, 0.3F}}));
    const AgentId leader = play.send({10, 0, 0}, {-20, 0, 0});
    for (int k = 0; k < count; ++k) {
      ASSERT_TRUE(play.follow(*play.add({8 - 1.5F * static_cast<float>(k), 0, 0}), leader));
    }
    play.run(60);
    EXPECT_LT(apart(play.at(leader), {-20, 0, 0}), 0.4F) << count;
    EXPECT_EQ(play.stats().awake, 0U) << count;
  }
}

TEST(Follow, EveryPursuerMatchesASteadyPaceAtAnyAcceleration) {
  for (const float speed : {0.15F, 0.6F, 2.8F}) {
    for (const float acceleration : {1.0F, 8.0F, 200.0F}) {
      for (const float dt : {0.1F, 1.0F / 60}) {
        Play play(open_field(200));
        const AgentId leader = play.send({-150, 0, 0}, {190, 0, 0}, {.max_speed = speed});
        const auto ids =
            add_all(play, {{-153, 0, 0}, {-151, 0, 3}, {-156, 0, -4}, {-152, 0, -1.5F}},
                    {.acceleration = acceleration});
        play.follow(ids[0], leader, {.behind = 3.5F}).value();
        play.follow(ids[1], leader, {.behind = -1, .right = 3}).value();
        play.engage(ids[2], leader, {.min_range = 5, .max_range = 8}).value();
        play.chase(ids[3], leader, {.reach = 2}).value();
        play.run(30, {}, dt);
        play.run(
            4,
            [&] {
              for (const AgentId id : ids) {
                ASSERT_NEAR(play.speed(id), speed, 0.1F * speed)
                    << "agent " << id.index << ", acceleration " << acceleration << ", dt " << dt;
                ASSERT_EQ(play.state(id), AgentState::arrived) << id.index;
              }
            },
            dt);
      }
    }
  }
}

TEST(Follow, APetKeepsBehindAHostMovedLeaderWhicheverWayItWalks) {
  Play play(open_field());
  Vec3 at;
  const AgentId player = *play.add(at, {.host_moved = true});
  const AgentId pet = *play.add({0, 0, 3}, {.max_speed = 5});
  play.follow(pet, player, {.behind = 2}).value();
  for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{0, 0, -1}, Vec3{0, 0, 1}, Vec3{-0.6F, 0, -0.8F}}) {
    for (int k = 0; k < 60; ++k) {
      at = {at.x + 0.2F * way.x, 0, at.z + 0.2F * way.z};
      ASSERT_TRUE(play.set_position(player, at));
      play.run(0.1F, {}, 0.1F);
    }
    EXPECT_LT(apart(play.at(pet), {at.x - 2 * way.x, 0, at.z - 2 * way.z}), 0.1F);
  }
}

}  // namespace
}  // namespace throng::test
