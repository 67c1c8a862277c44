// What a replay accepts, and how large it gets. tools/viewer/test looks at what the page shows.
#include "throng/io/replay.hpp"

#include <limits>
#include <random>

#include "io/scene_fixture.hpp"

namespace throng::test {
namespace {

using io::Replay;
using io::ReplayOptions;

io::Frame standing(std::uint32_t tick, std::size_t count) {
  return {.tick = tick, .positions = std::vector<std::optional<Vec3>>(count, Vec3{})};
}

class ReplayTest : public OnTheYard {
 protected:
  io::Scene busy_scene() const {
    return scene_with(R"(
      "layers": {"danger": {"stamp": {"radius": 3, "strength": 10}}},
      "agents": [{"position": [0, 0, -6], "emits": "danger", "goal": [0, 0, 6]}],
      "groups": [{"count": 12, "region": {"centre": [-6, 0, 0], "radius": 3}, "radius": 0.4,
                  "avoids": "danger", "goal": [7, 0, 0]}],
      "script": [{"at": 1, "obstacle": "well", "base": [3, 0, 0], "radius": 1},
                 {"at": 2, "agents": [3], "do": "remove"}])")
        .value();
  }

  /// The page of agents who leap about at random, which no coding can make small.
  std::string noisy_page(std::size_t count, std::uint32_t ticks, std::uint32_t calm_ticks,
                         const ReplayOptions& options) const {
    io::Scene scene = agent_with(R"("radius": 0.01)").value();
    scene.agents.resize(count, scene.agents[0]);
    scene.tick_count = ticks;
    Replay replay = Replay::create(scene, options).value();
    std::minstd_rand random;
    const auto leap = [&] { return static_cast<float>(random() % 2'000'000) / 100; };
    io::Frame frame = standing(0, count);
    frame.velocities.resize(count);
    for (std::uint32_t side = 0; side < options.sides.size(); ++side) {
      for (frame.tick = 0; frame.tick <= ticks; ++frame.tick) {
        for (std::size_t agent = 0; agent < count; ++agent) {
          if (frame.tick > 0 && frame.tick <= calm_ticks) continue;
          frame.positions[agent] = Vec3{leap(), 0, leap()};
          frame.velocities[agent] = {leap(), 0, leap()};
        }
        EXPECT_TRUE(replay.record(frame, side));
      }
    }
    return replay.html().value();
  }
};

TEST_F(ReplayTest, RecordingLeavesTheRunAsItWas) {
  io::Player alone = io::Player::create(busy_scene()).value();
  io::Player recorded = io::Player::create(busy_scene()).value();
  Replay replay = Replay::create(recorded.scene(), {.watch = {0, 3, 5}}).value();
  while (!alone.finished()) {
    ASSERT_TRUE(replay.record(recorded));
    ASSERT_TRUE(alone.step());
    ASSERT_TRUE(recorded.step());
    ASSERT_EQ(recorded.crowd().state_hash(), alone.crowd().state_hash()) << alone.tick();
  }
}

TEST_F(ReplayTest, GoesOnWhenTheHostAddsAnAgent) {
  io::Player player = io::Player::create(busy_scene()).value();
  Replay replay = Replay::create(player.scene()).value();
  ASSERT_TRUE(replay.record(player));
  // It is a neighbour of the scene's agents, and its order ends.
  Crowd& crowd = player.crowd();
  const Vec3 place = crowd.agent(player.agents()[1])->position;
  const AgentId stranger = crowd.add(place).value();
  ASSERT_TRUE(crowd.move_to(stranger, place, {.stop_distance = 5}));
  for (int tick = 0; tick < 30; ++tick) ASSERT_TRUE(player.step() && replay.record(player));
  EXPECT_EQ(crowd.agent(stranger)->order, 0U);
  EXPECT_TRUE(replay.html());
}

TEST_F(ReplayTest, NamesNeverReachTheMarkup) {
  const io::Scene scene =
      scene_with(R"("agents": [{"position": [0, 0, 0], "name": "<u>a"}])").value();
  Replay replay = Replay::create(scene, {.title = "<u>title", .sides = {"<u>side"}}).value();
  ASSERT_TRUE(replay.record(standing(0, 1)));
  const std::string html = replay.html().value();
  EXPECT_TRUE(has(html, "default-src 'none'"));
  EXPECT_EQ(html.find("<u>"), std::string::npos);
}

TEST_F(ReplayTest, ALargeRunUsesMostOfItsBytesAndNoMore) {
  constexpr std::size_t limit = ReplayOptions::smallest_page;
  const std::string long_run = noisy_page(200, 1000, 0, {.max_bytes = limit});
  const std::string crowded = noisy_page(3000, 150, 0, {.max_bytes = limit});
  const std::string late_storm = noisy_page(600, 500, 350, {.max_bytes = limit});
  const std::string sides = noisy_page(200, 300, 0, {.sides = {"a", "b", "c"}, .max_bytes = limit});
  for (const std::string* page : {&long_run, &crowded, &late_storm, &sides}) {
    EXPECT_LT(page->size(), limit);
    EXPECT_GT(page->size(), limit / 2);
  }
}

TEST_F(ReplayTest, ARunThatGoesPastItsLastTickStaysWithinTheBytes) {
  constexpr std::size_t limit = ReplayOptions::smallest_page;
  EXPECT_LT(noisy_page(200, 1000, 0, {.last_tick = 10, .max_bytes = limit}).size(), limit);
}

TEST_F(ReplayTest, TakesAnEngineWhoseNumbersHaveBlownUp) {
  io::Scene scene = agent_with(R"("goal": [5, 0, 5])").value();
  scene.agents.resize(3, scene.agents[0]);
  Replay replay = Replay::create(scene).value();
  constexpr float endless = std::numeric_limits<float>::infinity();
  constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::optional<Vec3>> positions{Vec3{endless, 0, -endless},
                                                   Vec3{no_number, 0, 0}, Vec3{3e38F, 0, 0}};
  const std::vector<Vec3> velocities{{}, {no_number, 0, 0}};
  EXPECT_TRUE(replay.record(io::Frame{0, no_number, positions, velocities}));
  EXPECT_TRUE(replay.record(io::Frame{1, endless, positions, velocities}));
  EXPECT_TRUE(replay.html());
}

TEST_F(ReplayTest, RefusesBadOptions) {
  const io::Scene scene = busy_scene();
  EXPECT_TRUE(refused(Replay::create(scene, {.sides = {}}), "from 1 to 4 sides, not 0"));
  EXPECT_TRUE(refused(Replay::create(scene, {.sides = std::vector<std::string>(5)}), "not 5"));
  EXPECT_TRUE(refused(Replay::create(scene, {.watch = {13}}), "no agent 13 to watch"));
  EXPECT_TRUE(refused(Replay::create(scene, {.watch = std::vector<std::uint32_t>(257)}),
                      "at most 256 agents"));
  EXPECT_TRUE(refused(Replay::create(scene, {.max_bytes = 999}), "max_bytes is from 1000000"));
}

TEST_F(ReplayTest, RefusesTicksThatDoNotBelong) {
  const io::Player player = io::Player::create(busy_scene()).value();
  Replay replay = Replay::create(player.scene(), {.sides = {"ours", "theirs"}}).value();
  const std::size_t count = player.agents().size();
  ASSERT_TRUE(replay.record(player));
  EXPECT_TRUE(refused(replay.html(), "side 1 of the replay has no tick"));
  EXPECT_TRUE(refused(replay.record(player), "tick 0 does not follow tick 0"));
  EXPECT_TRUE(refused(replay.record(player, 2), "no side 2"));
  EXPECT_TRUE(refused(replay.record(standing(1, count)), "both a player and plain ticks"));
  EXPECT_TRUE(refused(replay.record(standing(40, 0), 1), "has 0 agents"));
  ASSERT_TRUE(replay.record(standing(40, count), 1));
  EXPECT_TRUE(refused(replay.record(standing(42, count), 1), "tick 42 does not follow tick 40"));
  EXPECT_TRUE(replay.record(standing(41, count), 1));
  EXPECT_TRUE(replay.html());
}

TEST_F(ReplayTest, RefusesTotalsThatDoNotFitItsSidesOrItsPage) {
  const io::Scene scene = agent_with(R"("radius": 0.4)").value();
  Replay replay = Replay::create(scene).value();
  ASSERT_TRUE(replay.record(standing(0, 1)));
  EXPECT_TRUE(replay.html({.rows = {{"kills", {"3"}}}, .notes = {"A note."}}));
  EXPECT_EQ(replay.html({.rows = {{"kills", {"3", "4"}}}}).error().message,
            "the total \"kills\" has 2 cells, but the replay has 1 sides");
  const std::string long_note(io::ReplayTotals::max_bytes, 'x');
  EXPECT_EQ(replay.html({.notes = {long_note}}).error().code, ErrorCode::limit);
}

TEST_F(ReplayTest, NamesOfObstaclesDoNotPushThePageOverItsLimit) {
  io::Scene scene = agent_with(R"("radius": 0.4)").value();
  for (int i = 0; i < 20'000; ++i) scene.obstacles.push_back({std::to_string(i).append(99, 'x')});
  Replay replay = Replay::create(scene, {.max_bytes = ReplayOptions::smallest_page}).value();
  ASSERT_TRUE(replay.record(standing(0, 1)));
  EXPECT_LT(replay.html().value().size(), ReplayOptions::smallest_page);
}

}  // namespace
}  // namespace throng::test
