// Scenes with followers, groups, obstacles, doors and a script.
#include "io/scene_fixture.hpp"
#include "support/floors.hpp"
#include "throng/io/record.hpp"

namespace throng::test {
namespace {

class Script : public OnTheYard {
 protected:
  void start(const std::string& keys) {
    player.emplace(io::Player::create(scene_with(keys).value()).value());
  }
  void play_until(double seconds) {
    while (player->seconds() < seconds - 1e-6) {
      const Status status = player->step();
      ASSERT_TRUE(status) << status.error().message;
    }
  }
  AgentInfo agent(std::size_t index) const {
    return player->crowd().agent(player->agents()[index]).value();
  }
  float off(std::size_t index, Vec3 place) const { return apart(agent(index).position, place); }
  bool blocked(Vec3 from, Vec3 to) const { return player->crowd().raycast(from, to)->hit; }
  /// The first refusal on the way to a scene's end.
  Status outcome(const std::string& keys) const {
    Result<io::Scene> scene = scene_with(keys);
    if (!scene) return scene.error();
    Result<io::Player> run = io::Player::create(std::move(*scene));
    Status status = run ? Status{} : run.error();
    while (status && !run->finished()) status = run->step();
    return status;
  }

  std::optional<io::Player> player;
};

/// Cuts the yard into tiles that are 4.8 wide.
constexpr const char* small_tiles = R"("bake": {"cell_size": 0.3, "tile_size": 16}, )";

TEST_F(Script, AWatcherAttacksWhomItNoticesAndThenTakesUpItsPatrolAgain) {
  start(R"("agents": [
      {"position": [-8, 0, -8], "patrol": [[-8, 0, -8], [-8, 0, -5]], "speed": 0.5,
       "watches": {"range": 5, "chase": {"reach": 1.5, "leash": 6, "go_home": true}}},
      {"position": [-4, 0, -7], "host_moved": true}],
      "script": [{"at": 2, "agents": [1], "velocity": [3, 0, 3]}])");
  play_until(2);
  EXPECT_EQ(agent(0).state, AgentState::arrived);
  EXPECT_LT(off(0, agent(1).position), 1.5F);
  play_until(9);
  EXPECT_NEAR(agent(0).position.x, -8, 0.2F);
  EXPECT_NEAR(apart(agent(0).velocity, {}), 0.5F, 0.01F);
}

TEST_F(Script, APlayerThatSlidesIsStoppedByAMonster) {
  for (const std::string slides : {"true", "false"}) {
    start(R"("agents": [{"position": [0, 0, 0], "immovable": true},
        {"position": [-5, 0, 0], "host_moved": true, "goal": [0, 0, 0], "slides": )" +
          slides + "}]");
    play_until(3);
    EXPECT_NEAR(off(1, {}), slides == "true" ? 1.2F : 0, 0.01F);
  }
}

TEST_F(Script, AWandererKeepsToItsRange) {
  start(
      R"("agents": [{"position": [-8, 0, 0], "wander": [4, 0, 4], "range": 2, "max_pause": 2, "wander_seed": 7}])");
  play_until(10);
  EXPECT_LT(off(0, {4, 0, 4}), 2.01F);
  EXPECT_NE(agent(0).order, 0U);
}

TEST_F(Script, ReadsWhoGivesWayAndHowToChase) {
  const io::Scene scene = agent_with(R"("priority": -3, "collision_layers": 4, "collision_mask": 6,
      "turn_speed": 2, "take_turns": false, "go_round": false, "immovable": true,
      "host_moved": true, "holds_post": true, "manual_links": true, "chase": 0, "surround": false,
      "arc": 1.5, "arc_direction": [0, 0, 1], "leash": 9, "post": [1, 2, 3])")
                              .value();
  const AgentDef& def = scene.agents[0].def;
  EXPECT_EQ(std::tie(def.priority, def.collision_layers, def.collision_mask, def.turn_speed),
            std::tuple(-3, 4U, 6U, 2.0F));
  EXPECT_FALSE(def.take_turns || def.go_round);
  EXPECT_TRUE(def.immovable && def.host_moved && def.holds_post && def.manual_links);
  const ChaseOptions& chase = std::get<io::ChaseOrder>(scene.agents[0].orders[0]).options;
  EXPECT_EQ(std::tie(chase.surround, chase.arc, chase.arc_direction, chase.leash, chase.post),
            std::tuple(false, 1.5F, Vec3{0, 0, 1}, 9.0F, Vec3{1, 2, 3}));
}

TEST_F(Script, AFormationTakesItsShapeAndCountsAsArrivedOnlyOnceItStands) {
  for (const std::string shape :
       {R"("shape": "line", "files": 2, "spacing": 6)",
        R"("slots": [{"right": -3}, {"right": 3}], "fixed_slots": true)"}) {
    start(R"("agents": [{"position": [-7, 0, -1], "face": [1, 0, 0]},
                        {"position": [-7, 0, 1], "face": [1, 0, 0], "turn_radius": 1, "reverse_speed": 1}],
             "script": [{"at": 0, "agents": [0, 1], "group_goal": [6, 0, 0], "facing": [1, 0, 0], )" +
          shape + "}]");
    EXPECT_EQ(agent(1).facing, (Vec3{1, 0, 0}));
    io::Meter meter;
    const auto arrived_by = [&](double seconds) {
      while (player->seconds() < seconds) {
        play_until(player->seconds() + 0.01);
        meter.record(*player);
      }
      return meter.metrics(*player).arrived;
    };
    EXPECT_EQ(arrived_by(3.5), 0U);
    EXPECT_EQ(arrived_by(9), 2U);
    EXPECT_LT(off(0, {6, 0, -3}), 0.3F);
    EXPECT_LT(off(1, {6, 0, 3}), 0.3F);
  }
}

TEST_F(Script, AGroupGetsOneOrderAndAFollowerItsPlace) {
  start(R"("agents": [{"position": [-4, 0, 6], "goal": [6, 0, 6]},
                      {"position": [-8, 0, 6], "follow": 0, "behind": 3, "right": 2}],
           "groups": [{"count": 4, "region": {"centre": [-5, 0, -5], "radius": 2.5},
                       "group_goal": [5, 0, -5], "keep_formation": true}])");
  const Vec3 first = agent(2).position;
  const Vec3 last = agent(5).position;
  play_until(0.5);
  EXPECT_NE(agent(2).order, 0U);
  EXPECT_EQ(agent(2).order, agent(5).order);
  play_until(10);
  EXPECT_LT(off(1, {3, 0, 8}), 0.5F);
  const Vec3 now = agent(2).position;
  EXPECT_GT(now.x, 2);
  EXPECT_LT(off(5, {now.x + last.x - first.x, 0, now.z + last.z - first.z}), 0.5F);
}

TEST_F(Script, CuesActOnAgentsInTheOrderOfTime) {
  start(R"("agents": [{"position": [-8, 0, 0]}],
           "groups": [{"count": 2, "region": {"centre": [5, 0, -6], "radius": 2}}],
           "script": [{"at": 9, "agents": [1], "do": "remove"},
                      {"at": 9, "agents": [2], "goal": [0, 0, -6]},
                      {"at": 1, "agents": [0], "goal": [8, 0, 0]},
                      {"at": 2, "agents": [0], "do": "pause"},
                      {"at": 3, "agents": [0], "teleport": [-8, 0, 5]},
                      {"at": 3, "agents": [0], "do": "resume"},
                      {"at": 4, "agents": [0], "do": "stop"},
                      {"at": 5, "agents": [0], "knock_back": [0, 0, 3], "seconds": 0.5},
                      {"at": 6, "agents": [0], "face": [-1, 0, 0]},
                      {"at": 6, "agents": [0], "do": "finish_link"},
                      {"at": 6, "group": 0, "group_goal": [0, 0, -6]}])");
  play_until(1);
  EXPECT_EQ(agent(0).state, AgentState::idle);
  play_until(3);
  EXPECT_EQ(agent(0).state, AgentState::paused);
  play_until(3.1);
  EXPECT_LT(off(0, {-8, 0, 5}), 0.2F);
  play_until(4);
  EXPECT_EQ(agent(0).state, AgentState::moving);
  play_until(5);
  const Vec3 stopped = agent(0).position;
  play_until(7);
  EXPECT_LT(off(0, {stopped.x, 0, stopped.z + 3}), 0.1F);
  EXPECT_LT(apart(agent(0).facing, {-1, 0, 0}), 0.01F);
  play_until(10);
  EXPECT_FALSE(player->crowd().contains(player->agents()[1]));
  const io::Metrics metrics = io::Meter().metrics(*player);
  EXPECT_EQ(metrics.travellers, 1U);
  EXPECT_EQ(metrics.arrived, 1U);
}

TEST_F(Script, AHostMovedBodyWalksItsRouteAtItsTopSpeed) {
  start(R"("agents": [{"position": [-8, 0, 0], "host_moved": true, "max_speed": 4,
                       "route": [[0, 0, 0], [0, 0, 8]], "then": [{"goal": [4, 0, 8]}]},
                      {"position": [-4, 0, 0.2]}],
           "script": [{"at": 3, "agents": [0], "do": "pause"},
                      {"at": 4, "agents": [0], "do": "resume"},
                      {"at": 7, "agents": [0], "goal": [4, 0, 0]}])");
  for (const auto& [seconds, place] : std::vector<std::pair<double, Vec3>>{
           {1, {-4, 0, 0}}, {3, {0, 0, 4}}, {4, {0, 0, 4}}, {7, {4, 0, 8}}, {10, {4, 0, 0}}}) {
    play_until(seconds);
    EXPECT_LT(off(0, place), 0.01F) << seconds;
  }
  EXPECT_GT(off(1, {-4, 0, 0.2F}), 0.8F);
}

TEST_F(Script, ObstaclesAndDoorsComeAndGo) {
  start(std::string(small_tiles) + R"(
      "obstacles": {"rock": {"base": [0, 0, -7], "radius": 1}},
      "doors": {"gate": {"points": [[2, 0, 2]], "open": false}},
      "script": [{"at": 1, "obstacle": "rock", "base": [0, 0, 7]},
                 {"at": 1, "door": "gate", "do": "open"},
                 {"at": 2, "obstacle": "rock", "do": "remove"},
                 {"at": 2, "obstacle": "box", "base": [0, 0, 2], "half_x": 1, "half_z": 1}])");
  const auto lines = [&] {
    return std::vector{blocked({-8, 0, -7}, {8, 0, -7}), blocked({-8, 0, 2}, {8, 0, 2}),
                       blocked({-8, 0, 7}, {8, 0, 7})};
  };
  EXPECT_EQ(lines(), (std::vector{true, true, false}));
  play_until(1.5);
  EXPECT_EQ(lines(), (std::vector{false, false, true}));
  EXPECT_EQ(player->obstacles().at(0).radius, 1);
  play_until(2.5);
  EXPECT_EQ(lines(), (std::vector{false, true, false}));
}

TEST_F(Script, ATileComesBackWithItsRefsAndHeights) {
  scratch.write("yard.obj",
                "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nv 2 3 2\n"
                "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
  start(std::string(small_tiles) + R"("crowd": {"placement_reach": [1, 4, 1]},
      "agents": [{"position": [2, 3, 2]}],
      "script": [{"at": 1, "tile": [2, 3, 2], "do": "remove"},
                 {"at": 2, "tile": [2, 3, 2], "do": "add"}])");
  const NavMesh mesh = player->scene().mesh;
  const MeshPoint top = *mesh.nearest_point({2, 3, 2});
  const NavMeshInfo before = mesh.info();
  play_until(2);
  EXPECT_EQ(mesh.info().tile_count, before.tile_count - 1);
  EXPECT_EQ(agent(0).state, AgentState::off_mesh);
  play_until(3);
  EXPECT_EQ(mesh.info().polygon_count, before.polygon_count);
  EXPECT_EQ(mesh.info().part_count, before.part_count);
  EXPECT_EQ(mesh.nearest_point({2, 3, 2})->position, top.position);
  EXPECT_EQ(agent(0).polygon, top.polygon);
}

TEST_F(Script, FaultsAreNamedByTheirPlace) {
  const auto cue = [&](const std::string& text) {
    return outcome(R"("agents": [{"position": [0, 0, 0]}], "script": [{"at": 1, )" + text + "}]");
  };
  EXPECT_TRUE(
      refused(cue(R"("do": "stop")"), "scene.json: script[0]: a cue needs one of the keys"));
  EXPECT_TRUE(
      refused(cue(R"("agents": [1], "do": "stop")"), "script[0].agents[0]: there is no agent 1"));
  EXPECT_TRUE(refused(cue(R"("agents": [0, 0], "do": "stop")"), "agent 0 is named twice"));
  EXPECT_TRUE(refused(cue(R"("agents": [0])"), "script[0]: expected exactly one of"));
  EXPECT_TRUE(refused(cue(R"("agents": [0], "do": "stop", "goal": [1, 0, 1])"), "exactly one of"));
  EXPECT_TRUE(refused(cue(R"("agents": [0], "do": "jump")"), "script[0].do: expected one of"));
  EXPECT_TRUE(refused(cue(R"("agents": [0], "do": "stop", "seconds": 1)"), "seconds: unknown key"));
  EXPECT_TRUE(refused(cue(R"("agents": [0], "goal": [90, 0, 0])"), "scene.json: script[0].goal: "));
  EXPECT_TRUE(refused(cue(R"("agents": [0], "follow": 4)"), "script[0]: it follows agent 4"));
  EXPECT_TRUE(
      refused(cue(R"("agents": [0], "do": "remove"}, {"at": 2, "agents": [0], "do": "stop")"),
              "script[1].agents[0]: an earlier cue removes"));
  EXPECT_TRUE(refused(cue(R"("group": 0, "do": "stop")"), "script[0].group: no agent belongs"));
  EXPECT_TRUE(refused(cue(R"("obstacle": "x", "do": "remove")"), "no obstacle has this name"));
  EXPECT_TRUE(refused(cue(R"("obstacle": "x", "radius": 1)"), R"(the key "base" is missing)"));
  EXPECT_TRUE(refused(cue(R"("door": "x", "do": "open")"), "script[0].door: the scene has no"));
  EXPECT_TRUE(refused(cue(R"("tile": [0, 0, 0], "do": "add")"), "is still there at that time"));
  EXPECT_TRUE(refused(outcome(R"("script": [{"at": 10}])"), "script[0].at: the scene is over"));
  EXPECT_TRUE(
      refused(outcome(R"("doors": {"gate": {"points": [[90, 0, 0]]}})"), "doors.gate.points[0]: "));
  EXPECT_TRUE(refused(outcome(R"("obstacles": {"rock": {"base": [0, 0, 0], "radius": -1}})"),
                      "obstacles.rock: radius is -1"));
  EXPECT_TRUE(refused(agent_with(R"("priority": 0.5)"), "priority: expected a whole number"));
  EXPECT_TRUE(
      refused(outcome(R"("agents": [{"position": [0, 0, 0], "host_moved": true, "chase": 0}])"),
              "agents[0]: a host_moved agent takes no order but"));
}

}  // namespace
}  // namespace throng::test
