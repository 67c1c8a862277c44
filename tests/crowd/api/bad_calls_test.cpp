// A refused call names its cause and changes nothing.
#include <gtest/gtest.h>

#include <cmath>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

TEST(BadCalls, OrdersAndSettingsAreRefusedAndChangeNothing) {
  Play play(open_field());
  const AgentId walker = play.send({}, {9, 0, 0});
  play.run(1);
  const std::uint64_t before = play.state_hash();
  EXPECT_EQ(play.add({}, {.radius = -1}).error().message,
            "radius is -1, but must be from 1e-06 to 1e+09");
  EXPECT_FALSE(play.add({NAN, 0, 0}));
  EXPECT_FALSE(play.set_def(walker, {.filter = {7}}));
  EXPECT_EQ(play.move_to(walker, {500, 0, 0}).error().code, ErrorCode::off_mesh);
  EXPECT_FALSE(play.move_to(walker, {}, {.stop_distance = NAN}));
  const std::vector<Vec3> points{{1, 0, 1}, {500, 0, 0}};
  EXPECT_TRUE(play.follow_route(walker, points).error().message.starts_with("route point 1:"));
  EXPECT_FALSE(play.follow_route(walker, {}));
  EXPECT_FALSE(play.chase(walker, walker));
  EXPECT_FALSE(play.hold_velocity(walker, {INFINITY, 0, 0}));
  EXPECT_EQ(play.stop({}).error().code, ErrorCode::stale_handle);
  EXPECT_FALSE(play.add_avoidance({.directions = 100, .rings = 3}));
  EXPECT_FALSE(play.set_filter({}, {.area_costs = {}}));
  EXPECT_EQ(play.state_hash(), before);

  Crowd misconfigured(play.mesh(), {.longest_step = 0});
  EXPECT_EQ(misconfigured.add({}).error().message, misconfigured.status().error().message);
}

TEST(BadCalls, ControlObstacleDoorAndQueryCallsAreRefusedByNameAndChangeNothing) {
  Play play(two_doors());
  const AgentId walker = play.send({-9, 0, 0}, {9, 0, 0});
  const AgentId other = *play.add({-9, 0, 5});
  const AgentId player = *play.add({-9, 0, 9}, {.host_moved = true});
  const AgentId gone = *play.add({-5, 0, 5});
  const ObstacleId crate = *play.add_obstacle({.base = {9, 0, 9}, .radius = 1});
  ASSERT_TRUE(play.remove(gone));
  play.run(0.5F);
  const std::uint64_t before = play.state_hash();
  const auto refused = [&](const auto& result, ErrorCode code, const std::string& word = "") {
    ASSERT_FALSE(result) << word;
    EXPECT_EQ(result.error().code, code) << result.error().message;
    EXPECT_NE(result.error().message.find(word), std::string::npos) << result.error().message;
    EXPECT_EQ(play.state_hash(), before) << result.error().message;
  };
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  constexpr ErrorCode stale = ErrorCode::stale_handle;
  const Vec3 nowhere{NAN, 0, 0};
  std::vector<AgentId> found;

  refused(play.add({}, {.priority = 1001}), invalid, "priority");
  refused(play.set_def(walker, {.turn_speed = -1}), invalid, "turn_speed");
  refused(play.chase(walker, other, {.arc = -1}), invalid, "arc");
  refused(play.chase(walker, other, {.arc_direction = nowhere}), invalid, "arc_direction");
  refused(play.chase(walker, other, {.leash = NAN}), invalid, "leash");
  refused(play.chase(walker, other, {.leash = 5, .post = nowhere}), invalid, "post");
  refused(play.follow(walker, walker), invalid, "itself");
  refused(play.follow(walker, gone), stale);
  refused(play.follow(walker, other, {.behind = INFINITY}), invalid, "behind");
  refused(play.move_to(player, {}), invalid, "host");
  refused(play.move_group(std::vector{walker, gone}, {}), stale);
  refused(play.move_group(std::vector{walker, other, walker}, {}), invalid, "twice");
  refused(play.move_group(std::vector{walker, player}, {}), invalid, "host");
  refused(play.move_group({}, {}), invalid);
  refused(play.move_group(std::vector{walker}, nowhere), invalid, "goal");
  refused(play.set_position(walker, nowhere), invalid, "position");
  refused(play.teleport(walker, nowhere), invalid, "position");
  refused(play.teleport(gone, {}), stale);
  refused(play.face(walker, {}), invalid, "direction");
  refused(play.pause(gone), stale);
  refused(play.resume(gone), stale);
  refused(play.knock_back(walker, nowhere, 1), invalid, "displacement");
  refused(play.knock_back(walker, {1, 0, 0}, -1), invalid, "seconds");
  refused(play.crossing(gone), stale);
  EXPECT_FALSE(play.finish_link(walker));
  EXPECT_FALSE(play.abort_link(walker));
  refused(play.add_obstacle({.radius = -1}), invalid, "radius");
  refused(play.move_obstacle(crate, {.radius = 1, .yaw = NAN}), invalid, "yaw");
  refused(play.remove_obstacle({}), stale);
  refused(play.add_door({}), invalid);
  refused(play.add_door(std::vector<PolygonRef>{near_door, 99}), stale, "99");
  refused(play.set_door_open({}, false), stale);
  refused(play.remove_door({}), stale);
  refused(play.find_agents({.base = nowhere, .radius = 1}, found), invalid, "base");
  refused(play.find_path({}, {}, {.radius = -1}), invalid, "radius");
  refused(play.raycast({500, 0, 0}, {}), ErrorCode::off_mesh);
  EXPECT_FALSE(play.walking_distance({}, {}, {.filter = {9}}));
}

}  // namespace
}  // namespace throng::test
