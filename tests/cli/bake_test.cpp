// throng bake: its flags, and the levels that it takes.
#include "cli/command.hpp"

namespace throng::test {
namespace {

using Bake = Command;

TEST_F(Bake, ItsFlagsReachTheBake) {
  Names results;
  for (const char* flags :
       {"", "--no-filter-ledges", "--bounds -5,-1,-5,5,1,5", "--as-navmesh", "--tile-size 0",
        "--scale 2", "--polygon-vertices 3", "--partition monotone --max-edge-length 9"}) {
    ASSERT_EQ(throng(std::string("bake yard.obj -o yard.bin ") + flags), 0) << err;
    EXPECT_TRUE(results.insert(folder.read("yard.bin")).second) << flags;
  }
  EXPECT_EQ(throng("bake yard.obj -o a.bin --up w"), 2);
  EXPECT_EQ(throng("bake yard.obj -o a.bin --bounds 1,2,3"), 2);
  EXPECT_TRUE(has(err, "six numbers"));
}

TEST_F(Bake, FollowingItsExplanationGivesAFloor) {
  folder.write("blender.txt", "v 0 0 0\nv 0 9 0\nv 9 9 0\nv 9 0 0\nf 1 2 3 4\n");
  EXPECT_EQ(throng("bake blender.txt -o a.bin"), 1);
  EXPECT_TRUE(has(err, "set --up z and --winding clockwise"));
  EXPECT_EQ(throng("bake blender.txt -o a.bin --up z --winding clockwise"), 0) << err;
}

TEST_F(Bake, MessagesNameFlagsOrAScenesKeys) {
  EXPECT_EQ(throng("info yard.obj --agent-radius 12"), 1);
  EXPECT_TRUE(has(err, "lower --agent-radius, set --scale, or set --as-navmesh if"));
  folder.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
  EXPECT_EQ(throng("run a.map --agents 1 --up z"), 0);
  EXPECT_TRUE(has(err, "warning: the setting --up has no use on a grid"));
  write_scene(R"("level": "yard.obj", "bake": {"up": "z"}, "duration": 1)");
  EXPECT_EQ(throng("run scene.json"), 1);
  EXPECT_TRUE(has(err, "set up to y"));
}

TEST_F(Bake, AFileWhoseNameReadsLikeAdviceKeepsItsName) {
  const std::string missing = "gone and scale to fit.obj";
  folder.write("set.gset", "f " + missing + "\n");
  for (const char* command : {"info set.gset", "run set.gset", "bake set.gset -o a.bin"}) {
    EXPECT_EQ(throng(command), 1) << command;
    EXPECT_TRUE(has(err, missing)) << command;
  }
}

TEST_F(Bake, WordsQuotedFromAFileAreNotTakenForSettings) {
  folder.write("trips.scen", "version 1\n0\tcell_size\t2\t1\t0\t0\t1\t0\t1\n");
  EXPECT_EQ(throng("info trips.scen"), 1);
  EXPECT_TRUE(has(err, "cell_size"));
  EXPECT_FALSE(has(err, "--cell-size"));
}

TEST_F(Bake, AMessageNamesTheFlagThatWasTyped) {
  ASSERT_EQ(throng("bake yard.obj -o a.bin --as-navmesh --no-filter-ledges"), 0) << err;
  EXPECT_TRUE(has(err, "the setting --no-filter-ledges has no use with --as-navmesh"));
  EXPECT_EQ(throng("info a.bin --scale 2"), 1);
  EXPECT_TRUE(has(err, "baked already, so the setting --scale has no use"));
}

TEST_F(Bake, AFlagWinsOverAGsetWhoseMeshIsSafe) {
  folder.write("set.obj",
               "f Meshes/yard.obj\ns .3 .2 2 .6 .9 45 8 20 12 1.3 6 6 1 0 -10 0 -10 10 0 10 32\n"
               "c 0 0 0 0 9 0 0.6 1 5 8\n");
  ASSERT_EQ(throng("bake set.obj -o a.bin"), 0) << err;
  EXPECT_TRUE(has(out, "tiles 4"));
  EXPECT_TRUE(has(err, "set.obj: warning: the link from (0, 0, 0) to (0, 9, 0) is not joined"));
  ASSERT_EQ(throng("bake set.obj -o a.bin --tile-size 128"), 0) << err;
  EXPECT_TRUE(has(out, "tiles 1"));
  EXPECT_EQ(throng("bake set.obj -o yard.obj"), 1);
  EXPECT_EQ(folder.read("yard.obj"), yard);
}

TEST_F(Bake, AnInterruptLeavesTheOldFile) {
  folder.write("old.bin", "old");
  // The warning about its size comes as the bake of 6,000 tiles starts.
  EXPECT_EQ(shell("mkfifo said; \"$throng\" bake yard.obj -o old.bin --scale 150 2>said & "
                  "{ read warning; kill -TERM $!; cat; } <said; wait $!"),
            128 + 15);
  EXPECT_TRUE(has(out, "interrupted"));
  EXPECT_EQ(folder.read("old.bin"), "old");
  EXPECT_EQ(folder.names(), (Names{"old.bin", "said", "scene.json", "yard.obj"}));
}

}  // namespace
}  // namespace throng::test
