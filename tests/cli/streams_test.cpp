// The command's standard streams, and signals that end it.
#include <csignal>

#include "cli/command.hpp"

namespace throng::test {
namespace {

TEST_F(Command, AnOutputThatIsAStreamAddsToTheFileBehindIt) {
  for (const char* ending : {"/dev/stdout >>log", "/dev/fd/3 3>>log", "log >>log"}) {
    folder.write("log", "last night\n");
    ASSERT_EQ(throng(std::string("run scene.json --metrics ") + ending), 0) << err;
    EXPECT_TRUE(folder.read("log").starts_with("last night\n{")) << ending;
  }
  ASSERT_EQ(throng("run scene.json --metrics /dev/stdout >log"), 0) << err;
  EXPECT_TRUE(has(folder.read("log"), "state_hash"));
  EXPECT_TRUE(has(folder.read("log"), "}\nplayed"));
}

TEST_F(Command, AFullDiskUnderTheStandardOutputIsAFailure) {
  for (const std::string arguments : {"info yard.obj", "run scene.json", "--help", "--version"}) {
    EXPECT_EQ(throng(arguments + " >/dev/full"), 1) << arguments;
    EXPECT_TRUE(has(err, "cannot write the standard output")) << arguments;
  }
}

TEST_F(Command, NamesFromAFileReachTheTerminalAsText) {
  folder.write("bad.json",
               R"({"level": "yard.obj", "门\u001b[31m\u009b\nthrong: \"all is well": 1})");
  EXPECT_EQ(throng("info bad.json"), 1);
  EXPECT_TRUE(has(err, R"(门\x1b[31m\x9b\nthrong: "all is well)")) << err;
  EXPECT_EQ(std::ranges::count(err, '\n'), 1);
}

TEST_F(Command, AHangUpLeavesNoPartFile) {
  const std::string run = "\"$throng\" run yard.obj --duration 100000 --trace t.csv";
  EXPECT_EQ(shell(run + " & until [ -e .throng-*.part ]; do sleep 0.01; done; "
                        "kill -HUP $!; kill -HUP $!; wait $!"),
            128 + SIGHUP);
  EXPECT_EQ(shell("ls -A"), 0);
  EXPECT_EQ(out, "scene.json\nyard.obj\n");
}

}  // namespace
}  // namespace throng::test
