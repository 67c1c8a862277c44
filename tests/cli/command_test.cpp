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

TEST_F(Command, BakeNamesTheFileAndLineOfAFault) {
  folder.write("bad.obj", "v 0 0 0\nv 1 x 0\n");
  EXPECT_EQ(throng("bake bad.obj -o bad.bin"), 1);
  EXPECT_TRUE(has(err, "bad.obj: line 2: \"x\""));
  EXPECT_FALSE(folder.names().contains("bad.bin"));
}

TEST_F(Command, BadArgumentsExitWithTwo) {
  for (const char* arguments :
       {"", "walk", "run", "run scene.json --trace-every 0", "run scene.json --threads -1",
        "run scene.json --png ''", "bake yard.obj", "bake yard.obj -o a --max-slope 91"}) {
    EXPECT_EQ(throng(arguments), 2) << arguments;
    EXPECT_NE(err, "") << arguments;
  }
  EXPECT_EQ(throng("bake --help"), 0);
  EXPECT_TRUE(has(out, "--agent-radius"));
}

}  // namespace
}  // namespace throng::test
