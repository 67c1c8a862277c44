// Runs the throng command as a user would.
#include "cli/command.hpp"

namespace throng::test {
namespace {

TEST_F(Command, RunSummarisesAndWritesItsFiles) {
  ASSERT_EQ(throng("run scene.json --metrics m.json --png p.png"), 0) << err;
  EXPECT_TRUE(has(out, "arrived  2 of 2"));
  EXPECT_EQ(err, "") << "progress is for terminals";
  EXPECT_TRUE(folder.read("p.png").starts_with("\x89PNG"));
  const nlohmann::json metrics = json("m.json");
  EXPECT_EQ(metrics.at("ticks").get<int>(), 150);
  EXPECT_EQ(metrics.at("state_hash").get<std::string>().size(), 16U);
  EXPECT_FALSE(metrics.at("phase_ms").empty());
  for (const char* key : {"mean", "p99", "max"}) {
    EXPECT_GT(metrics.at("step_ms").at(key).get<double>(), 0);
  }
}

TEST_F(Command, ALayerCanBeDrawnAtAnyMoment) {
  const std::string run = "run '" THRONG_EXAMPLE_DIR "/crossing/crossing.json' --png p.png ";
  ASSERT_EQ(throng(run + "--png-layer danger --png-at 9"), 0) << err;
  const std::string early = folder.read("p.png");
  ASSERT_EQ(throng(run + "--png-layer danger --png-at 0"), 0) << err;
  EXPECT_NE(folder.read("p.png"), early);
  EXPECT_EQ(throng(run + "--png-layer smoke"), 1);
  EXPECT_TRUE(has(err, "no layer named \"smoke\""));
  EXPECT_EQ(throng(run + "--png-at 51"), 1);
  EXPECT_TRUE(has(err, "from 0 to 50 s"));
}

TEST_F(Command, TheTacticalExamplesPlayWithoutACollision) {
  for (const std::string scene : {"hunt/hunt.json", "archer/archer.json"}) {
    ASSERT_EQ(throng("run '" THRONG_EXAMPLE_DIR "/" + scene + "'"), 0) << err;
    EXPECT_TRUE(has(out, "overlap  0.00 %")) << scene;
  }
}

TEST_F(Command, TheTraceHasTheFirstTheLastAndEveryNthTick) {
  ASSERT_EQ(throng("run scene.json --trace t.csv --trace-every 100"), 0) << err;
  ASSERT_EQ(shell("cut -d, -f1,2 t.csv"), 0);
  EXPECT_EQ(out, "tick,agent\n0,0\n0,1\n100,0\n100,1\n150,0\n150,1\n");
}

TEST_F(Command, ABakedFilePlaysLikeItsLevelOnAnyThreads) {
  ASSERT_EQ(throng("bake yard.obj -o yard.bin --agent-radius 0.5 --tile-size 32"), 0) << err;
  EXPECT_TRUE(has(out, "tiles 9"));
  write_scene(R"("navmesh": "yard.bin", "duration": 2)");
  ASSERT_EQ(throng("run scene.json --metrics a.json --threads 3"), 0) << err;
  write_scene(R"("level": "yard.obj", "bake": {"agent_radius": 0.5, "tile_size": 32},
                 "duration": 2)");
  ASSERT_EQ(throng("run scene.json --metrics b.json"), 0) << err;
  EXPECT_EQ(json("a.json").at("state_hash").dump(), json("b.json").at("state_hash").dump());
}

TEST_F(Command, EveryoneArrivesInTheBundledMarket) {
  ASSERT_EQ(throng("run '" THRONG_EXAMPLE_DIR "/market/market.json' --metrics m.json"), 0) << err;
  const nlohmann::json metrics = json("m.json");
  EXPECT_EQ(metrics.at("arrived").get<int>(), metrics.at("agents").get<int>());
  EXPECT_LT(metrics.at("overlap_percent").at("agents").get<double>(), 1);
}

TEST_F(Command, TheBundledHordeClosesInWithoutClumping) {
  ASSERT_EQ(throng("run '" THRONG_EXAMPLE_DIR "/market/horde.json' --metrics m.json"), 0) << err;
  const nlohmann::json metrics = json("m.json");
  EXPECT_GE(metrics.at("arrived").get<int>(), 8);
  EXPECT_LT(metrics.at("overlap_percent").at("agents").get<double>(), 1);
}

TEST_F(Command, InfoDescribesALevelANavmeshAndAScene) {
  ASSERT_EQ(throng("bake yard.obj -o baked --tile-size 32"), 0) << err;
  ASSERT_EQ(throng("info baked --json"), 0) << err;
  const nlohmann::json baked = nlohmann::json::parse(out);
  EXPECT_EQ(baked.at("format").get<std::string>(), "MSET, 32-bit refs, little-endian");
  EXPECT_EQ(baked.at("format_id").get<std::string>(), "tile_set");
  EXPECT_EQ(baked.at("disabled_polygons").get<int>(), 0);
  EXPECT_EQ(baked.at("tiles").get<int>(), 4);
  EXPECT_EQ(baked.at("parts").get<int>(), 1);
  EXPECT_NEAR(baked.at("bounds").at("high").at(0).get<double>(), 9, 0.5);
  ASSERT_EQ(throng("info yard.obj --tile-size 32 --json"), 0) << err;
  const nlohmann::json level = nlohmann::json::parse(out);
  EXPECT_EQ(level.at("format_id").get<std::string>(), "obj");
  EXPECT_EQ(level.at("triangles").get<int>(), 2);
  EXPECT_EQ(level.at("polygons").get<int>(), baked.at("polygons").get<int>());
  ASSERT_EQ(throng("info scene.json"), 0) << err;
  EXPECT_TRUE(has(out, "duration   5 s\nagents     2\n"));
  EXPECT_TRUE(has(out, "links      0\nparts      1\n"));
}

TEST_F(Command, InfoRefusesWhatARunWouldRefuseAtItsStart) {
  for (const std::string keys : {R"("mass": -1)", R"("chase": 0)"}) {
    folder.write("scene.json", R"({"level": "yard.obj", "duration": 1,
                                   "agents": [{"position": [0, 0, 0], )" +
                                   keys + "}]}");
    EXPECT_EQ(throng("run scene.json"), 1);
    const std::string refusal = err;
    EXPECT_EQ(throng("info scene.json"), 1);
    EXPECT_EQ(err, refusal);
  }
}

TEST_F(Command, ASavedRunIsKnownAndResumingCountsOnlyTheTicksPlayed) {
  ASSERT_EQ(throng("run scene.json --stop-at 30 --save run.bin"), 0) << err;
  ASSERT_EQ(throng("info run.bin"), 0) << err;
  EXPECT_TRUE(has(out, "Throng saved run\ntick       30\n"));
  EXPECT_EQ(throng("run run.bin"), 1);
  EXPECT_TRUE(has(err, "give this file to --resume"));
  ASSERT_EQ(throng("run scene.json --resume run.bin --stop-at 90"), 0) << err;
  EXPECT_TRUE(has(out, "for 2 s in 60 ticks, from tick 30\n"));
}

TEST_F(Command, NobodyArrivesThroughAWallAndTheSummarySaysWhy) {
  folder.write("wall.map", "type octile\nheight 1\nwidth 7\nmap\n....@..\n");
  const auto summary_of = [&](const std::string& order) {
    folder.write("scene.json", R"({"level": "wall.map", "duration": 4, "agents": [
        {"position": [6.5, 0, 0.5], "radius": 0.4},
        {"position": [0.5, 0, 0.5], "radius": 0.4, )" +
                                   order + "}]}");
    EXPECT_EQ(throng("run scene.json"), 0) << err;
    return out;
  };
  const std::string beyond = R"("goal": [5.4, 0, 0.5], "stop_distance": 2)";
  EXPECT_TRUE(has(summary_of(beyond), "0 of 1; 1 stopped short\nheld     1; 1 no_way\n"));
  EXPECT_TRUE(has(summary_of(beyond + R"(, "partial": false)"), "0 of 1; 1 blocked\n"));
  EXPECT_TRUE(has(summary_of(R"("engage": 0, "max_range": 7)"), "arrived  1 of 1\n"));
}

TEST_F(Command, TheSummaryCountsHeldAgentsByReasonAndNamesTheirOneCulprit) {
  folder.write("scene.json", R"({"level": "yard.obj", "duration": 6, "agents": [
      {"position": [-7, 0, -4], "goal": [7, 0, -4]}, {"position": [-7, 0, 4], "goal": [7, 0, 4]},
      {"position": [4, 0, -7], "goal": [4, 0, 7], "max_length": 2}],
      "obstacles": {"fence\u001b": {"base": [0, 0, 0], "half_x": 0.5, "half_z": 11}}})");
  EXPECT_EQ(throng("run scene.json"), 0) << err;
  EXPECT_TRUE(has(out, "held     3; 2 obstacle (\"fence\\x1b\"), 1 too_far\n")) << out;
}

TEST_F(Command, InfoCountsLinksAmongThePolygons) {
  folder.write("yard.gset", "f yard.obj\nc -5 0 0 5 0 0 0.6 1 5 8\n");
  ASSERT_EQ(throng("info yard.gset --tile-size 0 --max-edge-length 0 --json"), 0) << err;
  const nlohmann::json level = nlohmann::json::parse(out);
  EXPECT_EQ(level.at("links").get<int>(), 1);
  EXPECT_EQ(level.at("polygons").get<int>(), 2);
}

TEST_F(Command, RunPutsACrowdOnALevelOrANavmesh) {
  ASSERT_EQ(throng("run yard.obj --agents 20"), 0) << err;
  EXPECT_TRUE(has(out, "arrived  20 of 20"));
  EXPECT_EQ(err, "");
  ASSERT_EQ(throng("bake yard.obj -o baked"), 0) << err;
  ASSERT_EQ(throng("run baked --agents 500 --duration 0.5 --seed 3 --metrics m.json"), 0) << err;
  const int usual = json("m.json").at("agents").get<int>();
  EXPECT_TRUE(has(err, "room for only " + std::to_string(usual) + " of 500 agents"));
  EXPECT_EQ(json("m.json").at("ticks").get<int>(), 15);
  ASSERT_EQ(throng("run baked --agents 500 --duration 0.1 --agent-radius 0.2"), 0) << err;
  EXPECT_TRUE(has(out, "played   500 agents"));
}

TEST_F(Command, RunTakesTheStartsAndGoalsOfAScenario) {
  folder.write("a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n....\n");
  folder.write("a.scen", "version 1\n0\ta.map\t4\t2\t0\t1\t3\t0\t3.4\n");
  ASSERT_EQ(throng("run a.scen --agents 2 --trace t.csv"), 0) << err;
  EXPECT_TRUE(has(err, "trips for only 1 of 2 agents"));
  EXPECT_TRUE(has(out, "arrived  1 of 1"));
  EXPECT_TRUE(has(folder.read("t.csv"), "\n0,0,0.50000,0.00000,1.50000\n"));
  EXPECT_EQ(throng("run a.scen --seed 1"), 1);
  EXPECT_TRUE(has(err, "--seed has no use"));
}

TEST_F(Command, FlagsAreRefusedWhereTheyHaveNoUse) {
  ASSERT_EQ(throng("bake yard.obj -o baked"), 0) << err;
  for (const auto& [arguments, message] : {
           std::pair{"run scene.json --agents 5", "--agents is for a level"},
           {"run scene.json --seed 5", "--seed is for a level"},
           {"run scene.json --up z", "a scene has its own under \"bake\""},
           {"info scene.json --agent-radius 1", "a scene has its own under \"bake\""},
           {"run baked --cell-size 1", "baked already"},
           {"info baked --agent-radius 1", "baked already"},
           {"run baked --duration 1e9", "the limit is"},
       }) {
    EXPECT_EQ(throng(arguments), 1) << arguments;
    EXPECT_TRUE(has(err, message));
  }
}

TEST_F(Command, AFailedRunKeepsTheOldFiles) {
  folder.write("t.csv", "old");
  folder.write("scene.json", R"({"level": "yard.obj", "duration": 1,
                                 "agents": [{"position": [0, 0, 0], "chase": 7}]})");
  EXPECT_EQ(throng("run scene.json --trace t.csv --metrics m.json"), 1);
  EXPECT_TRUE(has(err, "throng: scene.json: agents[0]: it chases agent 7"));
  EXPECT_EQ(folder.read("t.csv"), "old");
  EXPECT_EQ(folder.names(), (Names{"scene.json", "t.csv", "yard.obj"}));
}

TEST_F(Command, AFailedWriteKeepsTheOldFiles) {
  folder.write("m.json", "old");
  EXPECT_EQ(shell(R"(trap '' XFSZ; ulimit -f 4
                     "$throng" run scene.json --metrics m.json --png p.png)"),
            1);
  EXPECT_TRUE(has(err, "p.png: cannot write it"));
  EXPECT_EQ(folder.read("m.json"), "old");
  EXPECT_EQ(folder.names(), (Names{"m.json", "scene.json", "yard.obj"}));
}

TEST_F(Command, AnInterruptedRunLeavesNothingBehind) {
  write_scene(R"("level": "yard.obj", "duration": 300000)");
  shell(R"("$throng" run scene.json --trace t.csv &
           while kill -0 $! && ! [ -s .throng-*.part ]; do sleep 0.01; done
           kill $!; wait $!)");
  EXPECT_TRUE(has(err, "interrupted at tick"));
  EXPECT_EQ(folder.names(), (Names{"scene.json", "yard.obj"}));
}

TEST_F(Command, WritesIntoAPipeWithoutReplacingIt) {
  ASSERT_EQ(shell(R"(mkfifo pipe; cat pipe & "$throng" run scene.json --metrics pipe; wait)"), 0);
  EXPECT_TRUE(has(out, "state_hash"));
  EXPECT_TRUE(std::filesystem::is_fifo(folder.path("pipe")));
}

TEST_F(Command, OutputsAreCheckedBeforeAnyWork) {
  EXPECT_EQ(throng("run gone.json --png no/p.png"), 1);
  EXPECT_TRUE(has(err, "no/p.png: cannot write it"));
  EXPECT_EQ(throng("run scene.json --trace a --metrics ./a"), 1);
  EXPECT_TRUE(has(err, "already reads or writes"));
  EXPECT_EQ(throng("bake yard.obj -o yard.obj"), 1);
  EXPECT_EQ(folder.read("yard.obj"), yard);
}

TEST_F(Command, NoFileThatIsReadIsReplaced) {
  ASSERT_EQ(throng("bake yard.obj -o baked"), 0) << err;
  folder.write("yard.gset", "f yard.obj\n");
  folder.write("set.json", R"({"level": "yard.gset", "duration": 1})");
  folder.write("baked.json", R"({"navmesh": "baked", "duration": 1})");
  folder.write("a.map", "type octile\nheight 1\nwidth 4\nmap\n....\n");
  folder.write("a.scen", "version 1\n0\ta.map\t4\t1\t0\t0\t3\t0\t3\n");
  for (const auto& [command, file] : {std::pair{"run scene.json --png ", "yard.obj"},
                                      {"compare scene.json --html ", "./yard.obj"},
                                      {"run yard.gset --gif ", "yard.obj"},
                                      {"run set.json --metrics ", "yard.gset"},
                                      {"run set.json --metrics ", "yard.obj"},
                                      {"run a.scen --trace ", "a.map"},
                                      {"run baked.json --save ", "baked"}}) {
    const std::string before = folder.read(file);
    EXPECT_EQ(throng(std::string(command) + file), 1) << command;
    EXPECT_TRUE(has(err, "already reads or writes"));
    EXPECT_EQ(folder.read(file), before);
  }
}

TEST_F(Command, BakeNamesTheFileAndLineOfAFault) {
  folder.write("bad.obj", "v 0 0 0\nv 1 x 0\n");
  EXPECT_EQ(throng("bake bad.obj -o bad.bin"), 1);
  EXPECT_TRUE(has(err, "bad.obj: line 2: \"x\""));
  EXPECT_FALSE(folder.names().contains("bad.bin"));
}

TEST_F(Command, BadArgumentsExitWithTwo) {
  for (const char* arguments : {"", "walk", "run", "run scene.json --trace t --trace-every 0",
                                "run scene.json --threads -1", "run scene.json --png ''",
                                "bake yard.obj", "bake yard.obj -o a --max-slope 91"}) {
    EXPECT_EQ(throng(arguments), 2) << arguments;
    EXPECT_NE(err, "") << arguments;
  }
  EXPECT_EQ(throng("bake --help"), 0);
  EXPECT_TRUE(has(out, "--agent-radius"));
}

}  // namespace
}  // namespace throng::test
