// Scenes on stock DetourCrowd: it gets a fair try at each thing in them.
#include "io/scene_fixture.hpp"
#include "stock/mesh_file.hpp"
#include "stock/player.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

class Stock : public OnTheYard {
 protected:
  Status start(Result<io::Scene> read) {
    scene = std::move(read).value();
    mesh = stock::load_in_detour(scene->mesh_file().value());
    Result<stock::Player> made = stock::Player::create(*scene, *mesh);
    if (!made) return made.error();
    player = std::move(*made);
    return {};
  }
  void play_until(double seconds) {
    while (player->tick() < seconds * scene->tick_rate) ASSERT_TRUE(player->step());
  }
  Vec3 at(std::size_t agent) const { return player->frame().positions.at(agent).value(); }
  std::string notes() const {
    std::string all;
    for (const std::string& note : stock::differences(*scene)) all += note + '\n';
    return all;
  }

  std::optional<io::Scene> scene;
  std::unique_ptr<dtNavMesh> mesh;
  std::optional<stock::Player> player;
};

TEST_F(Stock, PlainGoalsNeedNoWord) {
  ASSERT_TRUE(start(agent_with(R"("goal": [5, 1.5, 0], "max_speed": 2)")));
  play_until(1);
  EXPECT_NEAR(at(0).x, 1.8, 0.1);
  EXPECT_GT(player->frame().milliseconds, 0);
  EXPECT_EQ(notes(), "");
}

TEST_F(Stock, CarriesOutEveryKindOfOrder) {
  ASSERT_TRUE(start(scene_with(R"("agents": [
      {"position": [-8, 0, -8], "goal": [0, 0, -8], "then": [{"goal": [-5, 0, -8]}]},
      {"position": [-8, 0, -5], "route": [[0, 0, -4], [8, 0, -5]], "stop_distance": 2},
      {"position": [-8, 0, 1], "chase": 3, "reach": 3},
      {"position": [0, 0, 1]},
      {"position": [-8, 0, 8], "velocity": [1, 0, 0]},
      {"position": [2, 0, 1], "engage": 3, "min_range": 4, "max_range": 6},
      {"position": [-8, 0, 5], "follow": 4, "behind": 2.5}])")));
  play_until(2);
  EXPECT_GT(at(0).x, -3);
  play_until(10);
  EXPECT_LT(apart(at(0), {-5, 0, -8}), 0.2F);
  EXPECT_NEAR(at(1).x, 6.5, 0.6);
  EXPECT_NEAR(apart(at(2), at(3)), 2.5, 0.6);
  EXPECT_NEAR(at(4).x, 2, 1);
  EXPECT_NEAR(apart(at(5), at(3)), 5, 1);
  EXPECT_NEAR(apart(at(6), at(4)), 2.5, 0.6);
  for (const char* word : {"route", "chaser", "engages", "follower"})
    EXPECT_TRUE(has(notes(), word));
}

TEST_F(Stock, AFormationKeepsItsOffsets) {
  ASSERT_TRUE(start(scene_with(R"("agents": [{"position": [-8, 0, -3]}, {"position": [-8, 0, 3]}],
      "script": [{"at": 0, "agents": [0, 1], "group_goal": [5, 0, 1], "keep_formation": true}])")));
  play_until(8);
  EXPECT_LT(apart(at(0), {5, 0, -2}), 0.2F);
  EXPECT_LT(apart(at(1), {5, 0, 4}), 0.2F);
}

TEST_F(Stock, FleesTheSourcesOfItsOwnLayer) {
  ASSERT_TRUE(start(scene_with(R"(
      "layers": {"wolves": {"stamp": {"radius": 4}}, "bees": {"stamp": {"radius": 4}}},
      "agents": [{"position": [0, 0, 0], "flees": "wolves", "safe_distance": 7, "mass": 3},
                 {"position": [-3, 0, 0], "emits": "wolves"},
                 {"position": [0, 0, -3], "emits": "bees", "avoids": "wolves"}])")));
  play_until(5);
  EXPECT_LT(apart(at(0), {4.7F, 0, 0}), 0.7F);
  EXPECT_TRUE(has(notes(), "no influence layers"));
  EXPECT_TRUE(has(notes(), "Left out: avoids, mass."));
}

TEST_F(Stock, FollowsTheScript) {
  ASSERT_TRUE(start(scene_with(R"(
      "agents": [{"position": [-8, 0, 0], "goal": [8, 0, 0]}, {"position": [0, 0, -8]}],
      "script": [{"at": 1, "agents": [0], "do": "pause"}, {"at": 3, "agents": [0], "do": "resume"},
                 {"at": 4, "agents": [0], "teleport": [-8, 0, 5]},
                 {"at": 1, "agents": [1], "knock_back": [3, 0, 0]},
                 {"at": 4, "agents": [1], "do": "remove"}])")));
  play_until(3);
  EXPECT_NEAR(at(0).x, -4.5, 0.3);
  EXPECT_LT(apart(at(1), {3, 0, -8}), 0.01F);
  play_until(4);
  EXPECT_GT(at(0).x, -2.5);
  play_until(4.1);
  EXPECT_LT(apart(at(0), {-8, 0, 5}), 0.2F);
  EXPECT_EQ(player->frame().positions[1], std::nullopt);
  play_until(10);
  EXPECT_LT(apart(at(0), {8, 0, 0}), 0.3F);
}

TEST_F(Stock, WaitsAtAClosedDoorOrAMissingTile) {
  scratch.write("lane.obj", "v -10 0 0\nv -10 0 3\nv 10 0 3\nv 10 0 0\nf 1 2 3 4\n");
  for (const std::string keys : {R"("doors": {"d": {"points": [[0, 0, 1.5]], "open": false}},
           "script": [{"at": 6, "door": "d", "do": "open"}])",
                                 R"("script": [{"at": 0, "tile": [0, 0, 1.5], "do": "remove"},
                      {"at": 6, "tile": [0, 0, 1.5], "do": "add"}])"}) {
    ASSERT_TRUE(start(read(R"({"level": "lane.obj", "bake": {"tile_size": 16}, "duration": 12,
        "agents": [{"position": [-8, 0, 1.5], "goal": [8, 0, 1.5]}], )" +
                           keys + "}")));
    play_until(6);
    EXPECT_NEAR(at(0).x, -1, 1) << keys;
    play_until(12);
    EXPECT_NEAR(at(0).x, 8, 0.3) << keys;
    EXPECT_TRUE(has(notes(), "lose their flags"));
  }
}

TEST_F(Stock, NobodyPushesAPlayerOrAnImmovableAgent) {
  ASSERT_TRUE(start(scene_with(R"("agents": [{"position": [0, 0, 0], "host_moved": true},
      {"position": [0, 0, 5], "immovable": true}, {"position": [0.3, 0, 5]},
      {"position": [-5, 0, -5], "chase": 0}])")));
  play_until(1);
  EXPECT_EQ(apart(at(1), {0, 0, 5}), 0);
  EXPECT_GT(at(2).x, 1.1F);
  player->set_position(0, {8, 0, -8});
  play_until(9);
  EXPECT_EQ(at(0), (Vec3{8, 0, -8}));
  EXPECT_LT(apart(at(3), at(0)), 2);
}

TEST_F(Stock, OutlivesTheAssertionOfAPathThatFillsItsCorridor) {
  scratch.write("road.obj", "v 0 0 0\nv 0 0 3\nv 1400 0 3\nv 1400 0 0\nf 1 2 3 4\n");
  ASSERT_TRUE(start(read(R"({"level": "road.obj", "bake": {"tile_size": 16}, "duration": 2,
      "agents": [{"position": [2, 0, 1.5], "goal": [1398, 0, 1.5]}]})")));
  play_until(2);
  EXPECT_GT(at(0).x, 7);
  // Only some builds of Detour have assertions.
  if (const char* assertion = player->failed_assertion()) {
    EXPECT_TRUE(has(assertion, "m_maxPath"));
  }
}

TEST_F(Stock, RefusesMoreAgentsThanItsGridHolds) {
  // At the origin each touches four cells.
  io::Scene crowded = agent_with(R"("radius": 0.1)").value();
  crowded.agents.resize(16'384, crowded.agents[0]);
  EXPECT_TRUE(refused(start(crowded), "cannot hold these 16384 agents"));
}

}  // namespace
}  // namespace throng::test
