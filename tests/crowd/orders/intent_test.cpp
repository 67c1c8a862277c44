// What an order, danger and the host each ask of an agent stays apart.
#include <gtest/gtest.h>

#include "crowd/danger/arena.hpp"

namespace throng::test {
namespace {

TEST(Intent, AnAgentThatRestsFromFleeingIsKnockedBackTheWholeWay) {
  Arena arena;
  const AgentId deer = *arena.crowd.add({0, 0, 0});
  ASSERT_TRUE(arena.crowd.flee(deer, arena.danger));
  arena.run(0.5F);
  ASSERT_TRUE(arena.crowd.knock_back(deer, {3, 0, 0}, 0.5F));
  arena.run(0.5F);
  EXPECT_LT(apart(arena.at(deer), {3, 0, 0}), 0.01F);
}

TEST(Intent, ARouteAroundDangerDoesNotSteerAKnockBack) {
  Arena arena;
  arena.hazard({0, 0, 0}, Stamp::disc(6, 10));
  const AgentId scout = arena.wary({-20, 0, 0}, {20, 0, 0});
  arena.run(1);
  ASSERT_FALSE(arena.crowd.danger_plan(scout)->route.empty());
  const Vec3 from = arena.at(scout);
  ASSERT_TRUE(arena.crowd.knock_back(scout, {-4, 0, 0}, 0.5F));
  arena.run(0.5F);
  EXPECT_LT(apart(arena.at(scout), {from.x - 4, 0, from.z}), 0.01F);
}

TEST(Intent, AVelocityThatIsQueuedBehindAFlightIsHeldOnceTheLayerHasGone) {
  Arena arena;
  arena.hazard({0, 0, 0}, Stamp::disc(12, 10));
  const AgentId deer = *arena.crowd.add({1, 0, 0});
  ASSERT_TRUE(arena.crowd.flee(deer, arena.danger));
  ASSERT_TRUE(arena.crowd.hold_velocity(deer, {-1, 0, 0}, {.queue = true}));
  arena.run(1);
  ASSERT_TRUE(arena.crowd.influence().remove_layer(arena.danger));
  arena.run(2);
  EXPECT_LT(apart(arena.crowd.agent(deer)->velocity, {-1, 0, 0}), 0.01F);
}

TEST(Intent, AKinematicAgentDoesNotTryToWalkBackToItsPost) {
  Arena arena;
  const AgentId player = *arena.crowd.add({0, 0, 0}, {.host_moved = true, .holds_post = true});
  ASSERT_TRUE(arena.crowd.set_position(player, {0.5F, 0, 0}));
  arena.run(1);
  ASSERT_TRUE(arena.crowd.set_position(player, {0.6F, 0, 0}));
  arena.run(Arena::dt);
  EXPECT_LT(apart(arena.crowd.agent(player)->velocity, {3, 0, 0}), 0.01F);
}

}  // namespace
}  // namespace throng::test
