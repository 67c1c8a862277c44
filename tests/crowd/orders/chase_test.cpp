// Chasing a moving target.
#include <gtest/gtest.h>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Chase, AChaserKeepsUpAroundCornersUntilItsTargetIsGone) {
  Play play(from_rows({"......", "####..", "......"}, 4));
  const AgentId target = play.send({6, 0, 2}, {2, 0, 10});
  const AgentId chaser = *play.add({1, 0, 2});
  play.chase(chaser, target, {.reach = 2}).value();
  play.run(16);
  EXPECT_NEAR(apart(play.at(chaser), play.at(target)), 1.82F, 0.05F);
  EXPECT_EQ(play.state(chaser), AgentState::arrived);
  EXPECT_EQ(play.told(chaser).back(), EventType::entered_reach);
  ASSERT_TRUE(play.remove(target));
  play.run(tick);
  EXPECT_EQ(play.told(chaser).back(), EventType::target_lost);
  EXPECT_EQ(play.state(chaser), AgentState::idle);
}

TEST(Chase, AChaseCanEndOnArrival) {
  Play play(open_field());
  const AgentId chaser = *play.add({});
  play.chase(chaser, *play.add({10, 0, 0}), {.end_on_arrival = true}).value();
  play.finish(6);
  EXPECT_EQ(play.told(chaser), Told{EventType::arrived});
  EXPECT_NEAR(play.at(chaser).x, 8.8F, 0.2F);
}

TEST(Chase, RepeatingMoveToIsAsQuickAsAChase) {
  const auto time_to_catch = [](bool repeat) {
    Play play(from_rows({"............", ".#.#.#.#.#..", "............"}, 5));
    const AgentId target = play.send({20, 0, 12}, {58, 0, 12}, {.max_speed = 1.5F});
    const AgentId hunter = *play.add({2, 0, 2});
    if (!repeat) play.chase(hunter, target).value();
    while (play.time < 30 && apart(play.at(hunter), play.at(target)) > 2) {
      if (repeat) play.move_to(hunter, play.at(target)).value();
      play.run(tick);
    }
    return play.time;
  };
  const float chase = time_to_catch(false);
  EXPECT_LT(chase, 14);
  EXPECT_LT(time_to_catch(true), 1.05F * chase);
}

}  // namespace
}  // namespace throng::test
