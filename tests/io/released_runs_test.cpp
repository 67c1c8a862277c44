// The scenes and saved runs in released/, which an earlier release wrote.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

#include "throng/io/player.hpp"

namespace throng::test {
namespace {

constexpr std::uint32_t saved_tick = 45;

class ReleasedRun : public testing::TestWithParam<const char*> {
 protected:
  /// `rebaked` is the level's run, on a bake that gives other polygons as a later release's might.
  static bool is_rebaked() { return GetParam() == std::string_view("rebaked"); }

  static std::string file(const char* extension) {
    return std::string(THRONG_RELEASED_DIR "/0.1.0/") + (is_rebaked() ? "level" : GetParam()) +
           extension;
  }

  static Result<io::Scene> read_scene() {
    std::ostringstream content;
    content << std::ifstream(file(".json")).rdbuf();
    std::string text = content.str();
    if (is_rebaked()) text.insert(text.find("\"cell_size\""), "\"polygon_vertices\": 3, ");
    return io::read_scene(text, file(".json"));
  }

  void SetUp() override {
    Result<io::Scene> scene = read_scene();
    ASSERT_TRUE(scene) << scene.error().message;
    Result<io::Player> loaded = io::Player::load(std::move(*scene), file(".run"));
    ASSERT_TRUE(loaded) << loaded.error().message;
    player.emplace(std::move(*loaded));
  }

  AgentId id(std::string_view name) const {
    const std::vector<io::SceneAgent>& agents = player->scene().agents;
    const auto found = std::ranges::find(agents, name, &io::SceneAgent::name);
    return player->agents()[static_cast<std::size_t>(found - agents.begin())];
  }
  AgentInfo agent(std::string_view name) const { return *player->crowd().agent(id(name)); }
  /// In metres, seen from above.
  float distance(std::string_view name, Vec3 point) const {
    const Vec3 at = agent(name).position;
    return std::hypot(at.x - point.x, at.z - point.z);
  }
  /// The four agents of the group, which come last in the scene.
  std::span<const AgentId> squad() const { return player->agents().last(4); }

  void play_to_the_end() {
    while (!player->finished()) {
      const Status status = player->step();
      ASSERT_TRUE(status) << status.error().message;
    }
  }

  void expect_all_orders_done() const {
    EXPECT_LT(distance("player", {4, 0, -8}), 0.01F);
    EXPECT_LT(distance("walker", {-8, 0, 8}), 1);  // The goal of its second order.
    EXPECT_LT(distance("guard", {-8, 0, -4}), 1);
    EXPECT_LT(distance("sleeper", {-8, 0, 4}), 1);
    EXPECT_LT(distance("squire", agent("guard").position), 4);
    EXPECT_LT(distance("wolf", agent("player").position), 2);
    EXPECT_NEAR(distance("archer", agent("player").position), 4, 1.5);
    EXPECT_GT(distance("deer", agent("wolf").position), 3);
    for (const AgentId member : squad()) {
      const Vec3 at = player->crowd().agent(member)->position;
      EXPECT_LT(std::hypot(at.x - 7, at.z - 2), 4);
    }
  }

  void expect_script_done() const {
    ASSERT_EQ(player->obstacles().size(), 1U);
    EXPECT_EQ(player->obstacles().front().base.x, 0);
    EXPECT_TRUE(player->closed_polygons().empty());
    EXPECT_EQ(player->crowd().mesh().info().tile_count, 16U);
  }

  std::optional<io::Player> player;
};

TEST_P(ReleasedRun, IsExactOnlyInTheSimulationVersionThatSavedIt) {
  EXPECT_EQ(player->tick(), saved_tick);
  EXPECT_EQ(player->restored()->exact, simulation_version == 1) << player->restored()->note;
}

TEST_P(ReleasedRun, ResumesWithEveryAgentWhereItWas) {
  std::ifstream trace(file(".csv"));
  std::string row;
  std::getline(trace, row);
  std::uint32_t count = 0;
  for (; std::getline(trace, row); ++count) {
    std::ranges::replace(row, ',', ' ');
    std::uint32_t tick = 0;
    std::size_t index = 0;
    Vec3 saved;
    std::istringstream(row) >> tick >> index >> saved.x >> saved.y >> saved.z;
    const Result<AgentInfo> info = player->crowd().agent(player->agents()[index]);
    ASSERT_TRUE(info) << row;
    const Vec3 at = info->position;
    EXPECT_LT(std::hypot(at.x - saved.x, at.y - saved.y, at.z - saved.z), 1e-4F) << row;
  }
  EXPECT_EQ(count, 13U);
  EXPECT_EQ(player->crowd().agent_count(), count);
  EXPECT_FALSE(player->crowd().contains(id("doomed")));
}

TEST_P(ReleasedRun, ResumesWithEachAgentsSettings) {
  const AgentDef walker = *player->crowd().def(id("walker"));
  EXPECT_EQ(walker.mass, 2);
  EXPECT_EQ(walker.user_data, 7U);
  EXPECT_EQ(player->crowd().filter(walker.filter)->area_costs[3], 10);
  EXPECT_TRUE(player->crowd().def(id("player"))->host_moved);
}

TEST_P(ReleasedRun, ResumesWithEveryOrder) {
  for (const char* name :
       {"walker", "guard", "wolf", "deer", "archer", "squire", "drifter", "sleeper"}) {
    EXPECT_NE(agent(name).order, 0U) << name;
  }
  for (const AgentId member : squad()) EXPECT_NE(player->crowd().agent(member)->order, 0U);
  EXPECT_EQ(agent("sleeper").state, AgentState::paused);
  EXPECT_EQ(agent("deer").state, AgentState::knocked_back);
}

TEST_P(ReleasedRun, ResumesWithEveryObstacleAndDoor) {
  std::vector<float> obstacle_xs;
  for (const Volume& volume : player->obstacles()) obstacle_xs.push_back(volume.base.x);
  std::ranges::sort(obstacle_xs);
  EXPECT_EQ(obstacle_xs, (std::vector<float>{0, 3}));  // The well and the box.
  EXPECT_EQ(player->crowd().doors().size(), 2U);
  const auto& doors = player->scene().doors;
  const auto gate = std::ranges::find(doors, "gate", &io::Named<io::SceneDoor>::name);
  EXPECT_EQ(player->closed_polygons(), gate->def.polygons);
}

TEST_P(ReleasedRun, ResumesWithEveryLayerAndSource) {
  const InfluenceMap& map = player->crowd().influence();
  EXPECT_EQ(map.layers().size(), 2U);
  EXPECT_EQ(map.sources().size(), 2U);
  EXPECT_GT(*map.value(*map.find_layer("fire"), {-3, 0, 5}), 0);
  ASSERT_NO_FATAL_FAILURE(play_to_the_end());
  EXPECT_GT(*map.value(*map.find_layer("fear"), agent("wolf").position), 4);
}

TEST_P(ReleasedRun, GoesOnToFinishItsOrdersAndItsScript) {
  ASSERT_NO_FATAL_FAILURE(play_to_the_end());
  expect_all_orders_done();
  expect_script_done();
}

TEST_P(ReleasedRun, ItsScenePlaysFromTheStart) {
  Result<io::Player> fresh = io::Player::create(*read_scene());
  ASSERT_TRUE(fresh) << fresh.error().message;
  player.emplace(std::move(*fresh));
  ASSERT_NO_FATAL_FAILURE(play_to_the_end());
  expect_all_orders_done();
  expect_script_done();
}

INSTANTIATE_TEST_SUITE_P(Scenes, ReleasedRun, testing::Values("navmesh", "level", "rebaked"),
                         [](const auto& scene) { return std::string(scene.param); });

}  // namespace
}  // namespace throng::test
