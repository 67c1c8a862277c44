// Leashes, and going home.
#include <gtest/gtest.h>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Leash, ItIsMeasuredByWalking) {
  // The way doubles back, so the chaser is never 30 from its post in a straight line.
  Play play(from_rows({".....", "####.", ".....", ".####", "....."}, 5));
  const Vec3 post{2, 0, 2};
  const AgentId target = play.send({6, 0, 2}, {23, 0, 23});
  const AgentId guard = *play.add(post);
  play.chase(guard, target, {.leash = 30}).value();
  play.finish(30);
  ASSERT_EQ(play.told(guard).back(), EventType::too_far);
  EXPECT_EQ(play.state(guard), AgentState::leash_spent);
  EXPECT_EQ(play.agent(guard)->cause.reason, Reason::leash);
  EXPECT_NEAR(play.mesh().find_path(post, play.at(guard))->length, 30, 4.5F);
}

TEST(Leash, AnAttackerGoesHomeAndThenTakesItsNextOrder) {
  for (const bool engages : {false, true}) {
    Play play(open_field());
    const AgentId target = play.send({7, 0, 0}, {45, 0, 0}, {.max_speed = 2});
    const AgentId guard = *play.add({});
    const OrderId order =
        *(engages ? play.engage(guard, target,
                                {.min_range = 3, .max_range = 5, .leash = 15, .go_home = true})
                  : play.chase(guard, target, {.reach = 2, .leash = 15, .go_home = true}));
    float farthest = 0;
    play.finish(30, [&] { farthest = std::max(farthest, play.at(guard).x); });
    using enum EventType;
    EXPECT_EQ(play.told(guard), (Told{entered_reach, left_reach, turned_home, too_far}));
    for (const Event& event : play.history)
      EXPECT_TRUE(event.agent != guard || event.order == order);
    EXPECT_NEAR(farthest, 15, 0.5F);
    EXPECT_LT(apart(play.at(guard), {}), 0.1F);
    EXPECT_EQ(play.state(guard), AgentState::leash_spent);

    play.chase(guard, target, {.leash = 5, .go_home = true}).value();
    play.move_to(guard, {0, 0, -4}, {.queue = true}).value();
    play.finish(30);
    EXPECT_EQ(play.told(guard).back(), arrived);
    EXPECT_LT(apart(play.at(guard), {0, 0, -4}), 0.1F);
  }
}

}  // namespace
}  // namespace throng::test
