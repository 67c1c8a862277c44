// Patrolling and wandering, and the speed of an order.
#include <gtest/gtest.h>

#include <functional>

#include "crowd/levels.hpp"

namespace throng::test {
namespace {

const std::vector<Vec3> corners{{0, 0, 0}, {10, 0, 0}, {10, 0, 10}};

/// The numbers of the first eight corners that a patrol comes to.
std::string visits(const PatrolOptions& options, Vec3 start = {-5, 0, 0}) {
  Play play(open_field());
  const AgentId guard = *play.add(start);
  play.patrol(guard, corners, options).value();
  std::string seen;
  play.run(60, [&] {
    for (std::size_t k = 0; k < corners.size(); ++k) {
      const auto name = static_cast<char>('0' + k);
      if (apart(play.at(guard), corners[k]) < 1.3F && !seen.ends_with(name)) seen += name;
    }
  });
  EXPECT_EQ(play.told(guard), Told{});
  return seen.substr(0, 8);
}

TEST(Patrol, ItGoesInALoopOrToAndFro) {
  EXPECT_EQ(visits({}), "01201201");
  EXPECT_EQ(visits({.to_and_fro = true}), "01210121");
  EXPECT_EQ(visits({.to_and_fro = true, .from_nearest = true, .pause = 1}, {12, 0, 13}),
            "21012101");
}

TEST(Patrol, ItStandsAtEachWaypointForItsPause) {
  Play play(open_field());
  const AgentId guard = *play.add({5, 0, 0});
  play.patrol(guard, corners, {.pause = 2}).value();
  float stood = 0;
  play.run(6, [&] {
    if (play.state(guard) != AgentState::arrived) return;
    stood += tick;
    ASSERT_LT(apart(play.at(guard), corners[0]), 0.1F);
  });
  EXPECT_NEAR(stood, 2, 2 * tick);
}

TEST(Patrol, ItGoesOnPastAWaypointThatItCannotReach) {
  for (const bool has_door : {true, false}) {
    Play play(slabs({{-10, -5, 0, 5}, {0, -0.2F, 2, 0.2F}, {2, -5, 10, 5}}));
    if (has_door) {
      ASSERT_TRUE(play.set_door_open(door_on(play, 2), false));
    } else {
      play.add({1, 0, 0}, {.immovable = true}).value();
    }
    const AgentId guard = *play.add({-5, 0, 0});
    play.patrol(guard, std::array<Vec3, 2>{{{8, 0, 0}, {-9, 0, 0}}}).value();
    int returns = 0;
    bool was_back = false;
    play.run(30, [&] { returns += !std::exchange(was_back, play.at(guard).x < -7) && was_back; });
    EXPECT_GE(returns, 1) << has_door;
    EXPECT_EQ(play.told(guard), Told{});
  }
}

TEST(Patrol, ItWalksALegThatIsShorterThanItsPassDistance) {
  Play play(open_field());
  const AgentId guard = *play.add({});
  play.patrol(guard, std::array<Vec3, 2>{{{0, 0, 0}, {1, 0, 0}}}).value();
  float farthest = 0;
  play.run(3, [&] { farthest = std::max(farthest, play.at(guard).x); });
  EXPECT_GT(farthest, 0.7F);
}

TEST(Patrol, OnePointIsRefused) {
  Play play(open_field());
  EXPECT_EQ(play.patrol(*play.add({}), std::span(corners).first(1)).error().code,
            ErrorCode::invalid_argument);
}

TEST(Wander, ItKeepsWithinItsRangeAndPausesForAsLongAsItIsTold) {
  // The room beside its own is within the range, but a long walk away.
  Play play(slabs({{-20, -20, 3, 20}, {4, -20, 20, 20}, {3, 18, 4, 20}}));
  const AgentId deer = *play.add({});
  play.wander(deer, {}, {.range = 7, .min_pause = 1, .max_pause = 3, .speed = 1.5F}).value();
  std::vector<float> pauses{0};
  float farthest = 0;
  play.run(200, [&] {
    farthest = std::max(farthest, apart(play.at(deer), {}));
    ASSERT_LE(play.speed(deer), 1.501F);
    if (play.state(deer) == AgentState::arrived) {
      pauses.back() += tick;
    } else if (pauses.back() > 0) {
      pauses.push_back(0);
    }
  });
  pauses.pop_back();
  EXPECT_NEAR(farthest, 6.6F, 0.45F);
  ASSERT_GT(pauses.size(), 20U);
  EXPECT_NEAR(std::ranges::min(pauses), 1.2F, 0.25F);
  EXPECT_NEAR(std::ranges::max(pauses), 2.8F, 0.25F);
  EXPECT_EQ(play.told(deer), Told{});
}

TEST(Wander, TheSeedAndTheAgentDecideItsWalk) {
  const auto ends = [](std::uint64_t seed) {
    Play play(open_field());
    const auto ids = add_all(play, {{}, {}}, {.collision_mask = 0});
    for (const AgentId id : ids) play.wander(id, {}, {.seed = seed}).value();
    play.run(20);
    return std::pair(play.at(ids[0]), play.at(ids[1]));
  };
  EXPECT_EQ(ends(1), ends(1));
  EXPECT_NE(ends(1).first, ends(2).first);
  EXPECT_NE(ends(1).first, ends(1).second);
}

TEST(Speed, EachOrderKeepsToItsOwn) {
  Play play(open_field());
  const AgentId id = *play.add({});
  const AgentId far = *play.add({45, 0, 45});
  const Vec3 goal{40, 0, 40};
  const LayerId fire = *play.influence().add_layer({});
  const std::vector<std::function<Result<OrderId>(float)>> orders{
      [&](float speed) { return play.move_to(id, goal, {.speed = speed}); },
      [&](float speed) {
        return play.follow_route(id, {&goal, 1}, {.speed = speed});
      },
      [&](float speed) {
        return play.move_group({&id, 1}, goal, {.speed = speed});
      },
      [&](float speed) {
        return play.patrol(id, std::array{goal, Vec3{}}, {.speed = speed});
      },
      [&](float speed) { return play.wander(id, goal, {.speed = speed}); },
      [&](float speed) { return play.chase(id, far, {.speed = speed}); },
      [&](float speed) { return play.follow(id, far, {.speed = speed}); },
      [&](float speed) { return play.engage(id, far, {.speed = speed}); },
      [&](float speed) {
        play.influence().add_source(fire, {-1, 0, 0}, Stamp::disc(15, 1)).value();
        return play.flee(id, fire, {.speed = speed});
      }};
  for (const auto& give : orders) {
    EXPECT_FALSE(give(-1));
    for (const float speed : {1.25F, 9.0F}) {
      ASSERT_TRUE(play.teleport(id, {}));
      ASSERT_TRUE(give(speed));
      play.run(1.5F);
      EXPECT_NEAR(play.speed(id), std::min(speed, 3.5F), 0.05F) << &give - orders.data();
    }
  }
}

}  // namespace
}  // namespace throng::test
