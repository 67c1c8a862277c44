// Local avoidance and separation.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/play.hpp"

namespace throng::test {
namespace {

TEST(Avoidance, AgentsOnExactAxesPassOnTheRight) {
  const std::vector<Vec3> starts{{-8, 0, 0}, {8, 0, 0}, {0, 0, -8}, {0, 0, 8}};
  for (const std::size_t count : {2U, 4U}) {
    Play play(open_field());
    std::vector<AgentId> ids;
    for (std::size_t k = 0; k < count; ++k) {
      ids.push_back(play.send(starts[k], {-starts[k].x, 0, -starts[k].z}));
    }
    std::vector<float> rightmost(count);
    const float took = play.finish(20, [&] {
      EXPECT_LT(play.deepest_overlap(), 0.1F);
      for (std::size_t k = 0; k < count; ++k) {
        const Vec3 at = play.at(ids[k]);
        const float aside = (at.x * starts[k].z - at.z * starts[k].x) / 8;
        if (std::fabs(aside) > std::fabs(rightmost[k])) rightmost[k] = aside;
      }
    });
    EXPECT_LT(took, 8);
    for (const float aside : rightmost) EXPECT_GT(aside, 0.3F) << count;
  }
}

TEST(Avoidance, AMoverSidestepsOneWhoStandsOnItsLine) {
  Play play(open_field());
  const AgentId mover = play.send({-10, 0, 0}, {10, 0, 0});
  play.add({0, 0, 3}).value();
  play.finish(10, [&] { ASSERT_EQ(play.at(mover).z, 0); });

  const AgentId stander = *play.add({0, 0, 0});
  play.move_to(mover, {-10, 0, 0}).value();
  float widest_angle = 0;
  float least_pace = 100;
  play.finish(10, [&] {
    const AgentInfo info = *play.agent(mover);
    if (std::fabs(info.position.x) > 7) return;
    widest_angle = std::max(widest_angle, std::fabs(std::atan2(info.velocity.z, -info.velocity.x)));
    least_pace = std::min(least_pace, -info.velocity.x);
  });
  EXPECT_GT(widest_angle, 0.1F);
  EXPECT_LT(widest_angle, 0.8F);
  EXPECT_LT(least_pace, 3.45F);
  EXPECT_LT(apart(play.at(mover), {-10, 0, 0}), 0.05F);
  EXPECT_LT(apart(play.at(stander), {}), 0.1F);
}

TEST(Avoidance, OneWhoIsCaughtBeforeTwoGiantsGetsOutRatherThanBeCarriedAlong) {
  Play play(open_field());
  const AgentDef giant{.radius = 2, .max_speed = 2};
  play.send({-2, 0, -2.1F}, {-42, 0, -2.1F}, giant);
  play.send({0, 0, 2.1F}, {-40, 0, 2.1F}, giant);
  const AgentId small = play.send({-2.4F, 0, 0.5F}, {20, 0, 0.5F}, {.radius = 0.4F});
  float furthest_back = 0;
  play.run(20, [&] { furthest_back = std::min(furthest_back, play.at(small).x); });
  EXPECT_GT(furthest_back, -10);
  EXPECT_EQ(play.state(small), AgentState::arrived);
}

TEST(Avoidance, OneInADenseCrowdSeesAGiantInTimeToGoAround) {
  Play play(open_field());
  const AgentId walker = play.send({-20, 0, 0}, {20, 0, 0}, {.radius = 0.4F, .collision_mask = 1});
  // They take up its attention, but never touch it.
  const AgentDef escort{.radius = 0.4F, .collision_layers = 2, .collision_mask = 0};
  for (const Vec3 at : block({-20, 0, 0}, 3, 3, 1.2F)) play.send(at, {at.x + 40, 0, at.z}, escort);
  play.add({}, {.radius = 2, .immovable = true}).value();
  float gap_at_turn = 0;
  play.run(6, [&] {
    if (std::fabs(play.at(walker).z) < 0.05F) gap_at_turn = -play.at(walker).x - 2.4F;
  });
  EXPECT_GT(gap_at_turn, 1.5F);
}

TEST(Avoidance, SeparationWidensTheGapBetweenTwoWhoWalkTogether) {
  const auto gap_half_way = [](bool separate) {
    Play play(open_field());
    const AgentId left = play.send({-20, 0, -0.7F}, {20, 0, -0.7F}, {.separate = separate});
    const AgentId right = play.send({-20, 0, 0.7F}, {20, 0, 0.7F}, {.separate = separate});
    play.run(5);
    const float gap = apart(play.at(left), play.at(right));
    EXPECT_LT(play.finish(15), 15);
    return gap;
  };
  EXPECT_NEAR(gap_half_way(false), 1.4F, 0.01F);
  EXPECT_GT(gap_half_way(true), 2.5F);
}

TEST(Avoidance, EveryKindOfPresetGetsTwoPastEachOther) {
  const std::vector<std::pair<AvoidanceDef, std::size_t>> presets{
      {{}, 16},
      {{.directions = 7, .rings = 3, .depth = 3, .bias = 0.3F}, 21 + 2 * 8},
      {{.pattern = SamplePattern::grid, .grid_size = 5}, 21}};
  for (const auto& [preset, sample_count] : presets) {
    Play play(open_field());
    const AgentDef def{.avoidance = *play.add_avoidance(preset)};
    const AgentId first = play.send({-6, 0, 0}, {6, 0, 0}, def);
    play.send({6, 0, 0}, {-6, 0, 0}, def);
    std::size_t most_samples = 0;
    const float took = play.finish(10, [&] {
      EXPECT_LT(play.deepest_overlap(), 0.05F);
      most_samples = std::max(most_samples, play.inspect(first)->samples.size());
    });
    EXPECT_LT(took, 5);
    EXPECT_EQ(most_samples, sample_count);
  }
}

}  // namespace
}  // namespace throng::test
