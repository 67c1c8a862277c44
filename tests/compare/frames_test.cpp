// What is made of any engine's frames: figures and a film.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#include <stb_image.h>

#include "io/scratch.hpp"
#include "support/floors.hpp"
#include "throng/io/film.hpp"
#include "throng/io/record.hpp"

namespace throng::test {
namespace {

using Positions = std::vector<std::optional<Vec3>>;

/// Ten seconds at 30 ticks a second, for agents of radius 0.5.
class Frames : public testing::Test {
 protected:
  Frames() { scene.tick_count = 300; }

  void add(Vec3 position, std::vector<io::SceneOrder> orders = {}) {
    scene.agents.push_back({position, {.radius = 0.5F}, std::move(orders), 0});
  }
  std::uint32_t arrived(const Positions& positions) const {
    return io::Meter().metrics(scene, {.tick = 1, .positions = positions}).arrived;
  }
  /// Of ticks `first` to `last`, each of which takes 2 ms.
  template <class Place>
  io::Metrics measure(std::uint32_t first, std::uint32_t last, Place place) const {
    io::Meter meter;
    io::Frame frame;
    for (std::uint32_t tick = first; tick <= last; ++tick) {
      frame = {tick, tick == first ? 0.0 : 2.0, place(static_cast<float>(tick) / 30)};
      meter.record(scene, frame);
    }
    return meter.metrics(scene, frame);
  }

  io::Scene scene{open_field(20)};
};

TEST_F(Frames, ArrivalsAreTimedFromPositions) {
  add({0, 0, 0}, {io::GoalOrder{{6.9F, 0, 0}}});
  add({0, 0, 5}, {io::GoalOrder{{6.9F, 0, 5}}});
  add({0, 0, 10});
  const auto walk = [](float time) {
    return Positions{Vec3{std::min(2 * time, 7.0F), 0, 0}, Vec3{time, 0, 5}, Vec3{0, 0, 10}};
  };
  const io::Metrics early = measure(0, 150, walk);
  EXPECT_EQ(std::pair(early.arrived, early.travellers), std::pair(1U, 2U));
  EXPECT_EQ(early.half_arrived_seconds, 3);
  EXPECT_EQ(early.all_arrived_seconds, std::nullopt);
  EXPECT_TRUE(has(io::to_json(early), R"("arrival_seconds": {"half": 3, "all": null})"));
  const io::Metrics late = measure(0, 300, walk);
  EXPECT_EQ(late.all_arrived_seconds, 6);
  EXPECT_EQ(late.arrived, 1U) << "the second has walked on";
}

TEST_F(Frames, ANudgeDoesNotUndoAnArrival) {
  add({0, 0, 0}, {io::GoalOrder{{5, 0, 0}}});
  const auto pushed_to = [&](float x) {
    return measure(0, 60, [x](float time) { return Positions{Vec3{time < 1 ? 5 : x, 0, 0}}; });
  };
  EXPECT_EQ(pushed_to(6.9F).arrived, 1U);
  EXPECT_EQ(pushed_to(7.1F).arrived, 0U);
}

TEST_F(Frames, ATargetArrivesBesideAChaserThatStandsOnItsGoal) {
  add({}, {io::GoalOrder{}});
  add({}, {io::ChaseOrder{0}});
  EXPECT_EQ(arrived({Vec3{1.4F, 0, 0}, Vec3{0.4F, 0, 0}}), 2U);
  EXPECT_EQ(arrived({Vec3{1.4F, 0, 0}, Vec3{2.4F, 0, 0}}), 1U) << "nobody is in its way";
}

TEST_F(Frames, ALargeAgentHasToComeAsNearAsAnyOther) {
  add({}, {io::GoalOrder{}});
  scene.agents[0].def.radius = 60;
  EXPECT_EQ(arrived({Vec3{0.9F, 0, 0}}), 1U);
  EXPECT_EQ(arrived({Vec3{18, 0, 0}}), 0U);
}

TEST_F(Frames, ARoundTripHasNotArrivedWhenItSetsOff) {
  add({0, 0, 0}, {io::RouteOrder{{{8, 0, 0}, {0, 0, 0}}}});
  const auto there_and_back = [](float time) {
    return Positions{Vec3{8.1F - std::fabs(8 - 2 * time), 0, 0}};
  };
  EXPECT_NEAR(*measure(0, 240, there_and_back).all_arrived_seconds, 7.67, 0.01);
}

TEST_F(Frames, ASharedGoalHasRoomForThoseWhoPackAroundIt) {
  Positions packed;
  Positions queued;
  Positions shut_out;
  for (const float x : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
    for (const float z : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
      add({}, {io::GoalOrder{}});
      packed.push_back(Vec3{x, 0, z});
      queued.push_back(Vec3{static_cast<float>(queued.size()) - 0.1F, 0, 0});
      shut_out.push_back(Vec3{x + 4, 0, z});
    }
  }
  EXPECT_EQ(arrived(packed), 25U);
  EXPECT_EQ(arrived(queued), 3U);
  EXPECT_EQ(arrived(shut_out), 0U);
}

TEST_F(Frames, EachOrderHasItsOwnReach) {
  add({});
  const std::vector<std::pair<io::SceneOrder, float>> reaches{
      {io::GoalOrder{{}, {.stop_distance = 3}}, 3},
      {io::ChaseOrder{0}, 1},
      {io::ChaseOrder{0, {.reach = 5}}, 5},
      {io::FollowOrder{0, {3, 4}}, 5},
      {io::EngageOrder{0, {6, 8}}, 8},
      {io::GroupOrder{}, 0}};
  for (const auto& [order, reach] : reaches) {
    scene.agents.resize(1);
    add({}, {order});
    EXPECT_EQ(arrived({Vec3{}, Vec3{reach + 0.9F, 0, 0}}), 1U) << order.index();
    EXPECT_EQ(arrived({Vec3{}, Vec3{reach + 1.1F, 0, 0}}), 0U) << order.index();
    EXPECT_EQ(arrived({Vec3{}, Vec3{0, 3, 0}}), 0U) << "on the floor above";
  }
}

TEST_F(Frames, AFormationArrivesInItsOwnPlaces) {
  for (const float z : {-6.0F, 6.0F}) {
    add({-10, 0, z}, {io::GroupOrder{{10, 0, 0}, {.keep_formation = true}}});
  }
  EXPECT_EQ(arrived({Vec3{10, 0, -6}, Vec3{10, 0, 6}}), 2U);
  EXPECT_EQ(arrived({Vec3{10, 0, 0}, Vec3{10, 0, -6}}), 0U);
}

TEST_F(Frames, ARunMayStartAndStopAtAnyTick) {
  add({}, {io::GoalOrder{{-9, 0, 0}}});
  add({});
  const io::AgentChange change{.agents = {0}, .orders = {io::GoalOrder{{0, 0, 0}}}};
  scene.script.push_back({.tick = 20, .change = change});
  const io::Metrics metrics = measure(103, 107, [](float) {
    return Positions{Vec3{}, Vec3{0.25F, 0, 0}};
  });
  EXPECT_EQ(std::pair(metrics.first_tick, metrics.last_tick), std::pair(103U, 107U));
  EXPECT_TRUE(has(io::to_json(metrics), "\"last_tick\": 107,\n  \"ticks\": 4,"));
  EXPECT_EQ(metrics.mean_ms, 2);
  EXPECT_EQ(metrics.arrived, 1U);
  EXPECT_EQ(metrics.overlapping_percent, 100);
  EXPECT_EQ(metrics.deepest_percent, 75);
}

/// A GIF as a browser would show it.
class Screening {
 public:
  explicit Screening(const std::string& gif) {
    int* delays = nullptr;
    pixels_.reset(stbi_load_gif_from_memory(reinterpret_cast<const stbi_uc*>(gif.data()),
                                            static_cast<int>(gif.size()), &delays, &width, &height,
                                            &count, nullptr, 4));
    milliseconds.assign(delays, delays + count);
    stbi_image_free(delays);
  }

  /// How many pixels in one half of a picture are of a colour.
  int pixels_of(std::array<stbi_uc, 3> colour, int picture, int half) const {
    int found = 0;
    for (int y = 0; y < height; ++y) {
      for (int x = half * width / 2; x < (half + 1) * width / 2; ++x) {
        const stbi_uc* pixel = pixels_.get() + 4 * ((picture * height + y) * width + x);
        found += std::equal(colour.begin(), colour.end(), pixel) ? 1 : 0;
      }
    }
    return found;
  }

  int width = 0;
  int height = 0;
  int count = 0;
  std::vector<int> milliseconds;

 private:
  std::unique_ptr<stbi_uc, void (*)(void*)> pixels_{nullptr, stbi_image_free};
};

TEST_F(Frames, AFilmShowsItsSidesNextToEachOtherWithOverlapsInRed) {
  add({-8, 0, 0});
  add({8, 0, 0});
  io::Film film =
      io::Film::create(scene, {.sides = {"Apart", "Clumped"}, .last_tick = 106}).value();
  EXPECT_TRUE(refused(film.gif(), "nothing has been recorded of Apart"));
  EXPECT_TRUE(refused(film.record(io::Frame{}), "with 0 agents"));
  for (std::uint32_t tick = 101; tick <= 106; ++tick) {
    ASSERT_TRUE(film.record({tick, 1, {Vec3{-8, 0, 0}, Vec3{8, 0, 0}}}, 0));
    ASSERT_TRUE(film.record({tick, 1, {Vec3{}, Vec3{tick < 106 ? 4 : 0.5F, 0, 0}}}, 1));
  }
  const Screening shown(film.gif().value());
  EXPECT_EQ(shown.width, 900);
  ASSERT_EQ(shown.milliseconds, (std::vector{70, 70, 70, 2000})) << "ticks 101, 103, 105 and 106";
  constexpr std::array<stbi_uc, 3> red{255, 72, 72};
  constexpr std::array<stbi_uc, 3> blue{72, 190, 255};
  EXPECT_EQ(shown.pixels_of(red, 2, 1), 0);
  EXPECT_GT(shown.pixels_of(blue, 2, 1), 500);
  EXPECT_GT(shown.pixels_of(red, 3, 1), 500);
  EXPECT_EQ(shown.pixels_of(blue, 3, 1), 0);
  EXPECT_EQ(shown.pixels_of(red, 3, 0), 0);
  EXPECT_GT(shown.pixels_of(blue, 3, 0), 500);
}

TEST_F(Frames, AFilmOfAPlayerWithNoAgentsIsOnePicture) {
  const io::Player player = io::Player::create(scene).value();
  io::Film film = io::Film::create(player.scene()).value();
  ASSERT_TRUE(film.record(player));
  EXPECT_TRUE(refused(film.record(player, 1), "side 1"));
  EXPECT_EQ(Screening(film.gif().value()).count, 1);
  EXPECT_TRUE(refused(io::Film::create(scene, {.sides = {}}), "from 1 to 4 sides"));
}

}  // namespace
}  // namespace throng::test
