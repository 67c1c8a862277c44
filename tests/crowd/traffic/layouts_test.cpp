// Nobody jams on generated levels. A failure names its seed.
#include <gtest/gtest.h>

#include "crowd/levels.hpp"
#include "support/dice.hpp"

namespace throng::test {
namespace {

constexpr float radius = 0.4F;
constexpr float wall = 2;

/// Square rooms on a grid. A random tree of passages joins them, with a few more for loops. Most
/// passages fit only one.
struct Rooms {
  Rooms(Dice& dice, int across, float size) : across(across), size(size) {
    for (int k = 0; k < across * across; ++k) {
      const Vec3 low = corner(k);
      floor.push_back({low.x, low.z, low.x + size, low.z + size});
      const bool may_go_west = k % across > 0;
      const bool may_go_north = k >= across;
      const bool west = may_go_west && (!may_go_north || dice.one_in(2));
      const bool both = may_go_west && may_go_north && dice.one_in(4);
      const float width = dice.between(0.2F, 1);
      const float along = dice.between(0, size - width);
      if (west || both)
        floor.push_back({low.x - wall, low.z + along, low.x, low.z + along + width});
      if (may_go_north && (!west || both)) {
        floor.push_back({low.x + along, low.z - wall, low.x + along + width, low.z});
      }
    }
  }

  Vec3 corner(int room) const {
    const int row = room / across;
    return {static_cast<float>(room % across) * (size + wall), 0,
            static_cast<float>(row) * (size + wall)};
  }

  /// Points 2 m apart in all rooms, in a random order.
  std::vector<Vec3> spots(Dice& dice) const {
    std::vector<Vec3> all;
    const int rows = static_cast<int>(size / 2);
    for (int k = 0; k < across * across; ++k) {
      for (const Vec3 at :
           block({corner(k).x + size / 2, 0, corner(k).z + size / 2}, rows, rows, 2)) {
        all.push_back(at);
        std::swap(all.back(), all[dice.below(all.size())]);
      }
    }
    return all;
  }

  int across;
  float size;
  std::vector<Slab> floor;
};

class Layouts : public testing::TestWithParam<std::uint32_t> {};

TEST_P(Layouts, AllCrossRoomsWithNarrowDoorsAtMixedSizesAndSpeeds) {
  Dice dice(GetParam());
  const Rooms rooms(dice, 2 + static_cast<int>(dice.below(2)), dice.between(8, 11));
  Play play(slabs(rooms.floor, {}, {.agent_radius = radius}));
  const std::vector<Vec3> starts = rooms.spots(dice);
  const std::vector<Vec3> goals = rooms.spots(dice);
  constexpr std::size_t count = 50;
  for (std::size_t k = 0; k < count; ++k) {
    play.send(starts[k], goals[k],
              {.radius = dice.between(0.25F, 0.48F), .max_speed = dice.between(2, 5)});
  }
  EXPECT_LT(play.finish(150), 150);
  EXPECT_EQ(count_told(play, EventType::arrived), count);
  play.run(10);
  for (const AgentInfo& agent : play.agents())
    EXPECT_LT(apart(agent.position, goals[agent.id.index]), 0.5F);
}

TEST_P(Layouts, NobodyIsStarvedInTrafficThatNeverStops) {
  Dice dice(GetParam());
  const Rooms rooms(dice, 2, 8);
  Play play(slabs(rooms.floor, {}, {.agent_radius = radius}));
  const std::vector<Vec3> spots = rooms.spots(dice);
  std::vector<float> began(30);
  for (std::size_t k = 0; k < began.size(); ++k)
    play.send(spots[k], spots[k + 30], {.radius = radius});
  play.run(120, [&] {
    for (const Event& event : std::vector(play.events().begin(), play.events().end())) {
      ASSERT_EQ(event.type, EventType::arrived);
      began[event.agent.index] = play.time;
      play.move_to(event.agent, spots[dice.below(spots.size())]).value();
    }
    ASSERT_LT(play.time - std::ranges::min(began), 100);
  });
}

INSTANTIATE_TEST_SUITE_P(Seeds, Layouts, testing::Range(0U, 8U));

TEST(Aisles, AGoalBeyondOneWhoRestsInAnAisleIsReachedRoundTheBlock) {
  Play play(
      slabs({{-6, 0, -5.8F, 3}, {-5.8F, 0, 5.8F, 0.2F}, {-5.8F, 2.8F, 5.8F, 3}, {5.8F, 0, 6, 3}},
            {}, {.agent_radius = radius}));
  const AgentId first = play.send({-2, 0, 0.1F}, {-1, 0, 0.1F}, {.radius = radius});
  play.run(2);
  const AgentId second = play.send({-5, 0, 0.1F}, {2, 0, 0.1F}, {.radius = radius});
  play.run(40);
  EXPECT_LT(apart(play.at(first), {-1, 0, 0.1F}), 0.3F);
  EXPECT_LT(apart(play.at(second), {2, 0, 0.1F}), 0.3F);
  EXPECT_EQ(play.stats().awake, 0U);
}

}  // namespace
}  // namespace throng::test
