// Playing a scene, and what is recorded of it.
#include <array>

#include "io/scene_fixture.hpp"
#include "throng/io/record.hpp"

namespace throng::test {
namespace {

using Playing = OnTheYard;

/// To the end, with `watch` called after each step.
template <class Watch>
Result<io::Player> play(Result<io::Scene> scene, Watch watch) {
  if (!scene) return scene.error();
  Result<io::Player> player = io::Player::create(std::move(*scene));
  while (player && !player->finished()) {
    if (const Status status = player->step(); !status) return status.error();
    watch(*player);
  }
  return player;
}

Result<io::Player> play(Result<io::Scene> scene) {
  return play(std::move(scene), [](const io::Player& /*player*/) {});
}

AgentInfo agent_of(const io::Player& player, std::size_t index) {
  return player.crowd().agent(player.agents()[index]).value();
}

TEST_F(Playing, GivesOrdersInTheFirstTick) {
  io::Player player = io::Player::create(agent_with(R"("goal": [5, 0, 0])").value()).value();
  EXPECT_EQ(agent_of(player, 0).order, 0U);
  ASSERT_TRUE(player.step().ok());
  EXPECT_NE(agent_of(player, 0).order, 0U);
  EXPECT_GT(player.tick_milliseconds(), 0);
}

TEST_F(Playing, PassesOverAgentsThatTheHostHasRemoved) {
  const Result<io::Scene> scene = scene_with(R"(
      "agents": [{"position": [-6, 0, 0], "goal": [6, 0, 0]},
                 {"position": [-6, 0, 3], "goal": [6, 0, 3]}],
      "script": [{"at": 0.1, "agents": [0, 1], "goal": [0, 0, 5]},
                 {"at": 0.2, "agents": [0, 1], "do": "pause"}])");
  io::Player player = io::Player::create(scene.value()).value();
  ASSERT_TRUE(player.crowd().remove(player.agents()[0]));
  while (player.seconds() < 0.5) ASSERT_TRUE(player.step());
  EXPECT_EQ(agent_of(player, 1).state, AgentState::paused);
}

TEST_F(Playing, CarriesOutEveryKindOfOrder) {
  const io::Player player = play(scene_with(R"("agents": [
      {"position": [-8, 0, -8], "goal": [0, 0, -8], "then": [{"goal": [-5, 0, -8]}]},
      {"position": [-8, 0, -3], "route": [[0, 0, -3], [6, 0, -5]]},
      {"position": [-8, 0, 3], "chase": 3, "reach": 2},
      {"position": [0, 0, 3]},
      {"position": [-8, 0, 8], "velocity": [1, 0, 0]}])"))
                                .value();
  EXPECT_EQ(player.tick(), 300U);
  EXPECT_NEAR(agent_of(player, 0).position.x, -5, 0.2);
  EXPECT_NEAR(agent_of(player, 1).position.x, 6, 0.2);
  EXPECT_NEAR(agent_of(player, 2).position.x, -2, 0.5);
  EXPECT_NEAR(agent_of(player, 4).position.x, 2, 0.3);
}

TEST_F(Playing, GivesEachAgentItsPresets) {
  const io::Player player = io::Player::create(scene_with(R"(
      "filters": {"default": {"exclude": 2}, "dry": {"exclude": 4}},
      "avoidance": {"far": {"horizon": 3}},
      "agents": [{"position": [0, 0, 0], "filter": "dry", "avoidance": "far"}])")
                                                   .value())
                                .value();
  const Crowd& crowd = player.crowd();
  const AgentDef def = crowd.def(player.agents()[0]).value();
  EXPECT_EQ(crowd.filter({})->exclude, 2U);
  EXPECT_EQ(crowd.filter(def.filter)->exclude, 4U);
  EXPECT_EQ(crowd.avoidance(def.avoidance)->horizon, 3);
}

TEST_F(Playing, NamesThePlaceOfWhatTheCrowdRefuses) {
  EXPECT_TRUE(refused(play(agent_with(R"("radius": -1)")), "scene.json: agents[0]: radius"));
  EXPECT_TRUE(refused(play(agent_with(R"("chase": 1)")), "agents[0]: it chases agent 1"));
  EXPECT_TRUE(refused(play(agent_with(R"("goal": [99, 0, 0])")), "agents[0].goal: "));
  io::Scene moved = agent_with(R"("radius": 1)").value();
  moved.agents[0].position.x = 99;
  EXPECT_TRUE(refused(play(moved), "agents[0]: there is no floor"));
  EXPECT_TRUE(refused(play(scene_with(R"("avoidance": {"a": {"depth": 99}})")), "avoidance.a: "));
  EXPECT_TRUE(refused(play(scene_with(R"("crowd": {"longest_step": -1})")), "crowd: "));
  EXPECT_TRUE(refused(play(scene_with(R"("groups": [{"count": 1, "mass": -1,
      "region": {"centre": [0, 0, 0], "radius": 1}}])")),
                      "groups[0]: mass"));
}

TEST_F(Playing, TheTraceHoldsEveryPositionToFiveDecimals) {
  const io::Player player = io::Player::create(scene_with(R"("groups": [
      {"count": 3000, "radius": 0.05, "region": {"centre": [0, 0, 0], "radius": 9}}])")
                                                   .value())
                                .value();
  io::OutputFile file = io::OutputFile::open(scratch.path("trace.csv")).value();
  ASSERT_TRUE(io::write_trace(player, file).ok() && file.commit().ok());

  std::istringstream trace(scratch.read("trace.csv"));
  std::string row;
  std::getline(trace, row);
  EXPECT_EQ(row, "tick,agent,x,y,z");
  std::size_t count = 0;
  for (; std::getline(trace, row); ++count) {
    std::istringstream cells(row);
    std::array<double, 5> found{};
    for (double& cell : found) (cells >> cell).ignore();
    const Vec3 at = agent_of(player, count).position;
    const std::array<double, 5> wanted{0, static_cast<double>(count), at.x, at.y, at.z};
    for (std::size_t i = 0; i < found.size(); ++i) ASSERT_NEAR(found[i], wanted[i], 6e-6) << row;
  }
  EXPECT_EQ(count, 3000U);
}

TEST_F(Playing, TheMeterCountsArrivalsAndTimesEachPhase) {
  io::Meter meter;
  const io::Player player = play(scene_with(R"("agents": [
      {"position": [-5, 0, -5], "goal": [5, 0, -5]},
      {"position": [-5, 0, 0], "goal": [5, 0, 0], "max_speed": 0.1},
      {"position": [-5, 0, 5]}])"),
                                 [&](const io::Player& now) { meter.record(now); })
                                .value();
  const io::Metrics metrics = meter.metrics(player);
  EXPECT_EQ(metrics.travellers, 2U);
  EXPECT_EQ(metrics.arrived, 1U);
  EXPECT_EQ(metrics.deepest_percent, 0);
  EXPECT_EQ(metrics.state_hash, player.crowd().state_hash());
  EXPECT_LE(metrics.p99_ms, metrics.max_ms);
  double in_phases = 0;
  for (const io::Metrics::Phase& phase : metrics.phases) in_phases += phase.mean_ms;
  EXPECT_GT(in_phases, 0);
  EXPECT_LE(in_phases, metrics.mean_ms);
}

TEST_F(Playing, TheMeterMeasuresOverlap) {
  const io::Player player = io::Player::create(scene_with(R"("agents": [
      {"position": [-0.15, 0, 0]}, {"position": [0.15, 0, 0]},
      {"position": [5, 0, 0]}, {"position": [5, 0, 1.15]}])")
                                                   .value())
                                .value();
  io::Meter meter;
  meter.record(player);
  EXPECT_EQ(meter.metrics(player).overlapping_percent, 50);
  EXPECT_NEAR(meter.metrics(player).deepest_percent, 75, 0.01);
}

}  // namespace
}  // namespace throng::test
