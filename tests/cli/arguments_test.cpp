// Command lines as people mistype them.
#include "cli/command.hpp"

namespace throng::test {
namespace {

using CommandLine = Command;

TEST_F(CommandLine, AMistakeIsNamedAndWritesNothing) {
  for (const auto& [arguments, message] : {
           std::pair{"run scene.json --png --html",
                     "--png: the file's name is missing before --html"},
           {"run scene.json --png --html a.html", "the file's name is missing before --html"},
           {"run scene.json --metrics -", "--metrics: \"-\" does not stand for a stream"},
           {"run scene.json --html a --watch --png", "its value is missing before --png"},
           {"run scene.json --trace-every 2", "--trace-every requires --trace"},
           {"run yard.obj --agent-radius 0,4", "\"0,4\" is not a number; write it with no comma"},
           {"run yard.obj --agent-radius nan", "nan is not from 0 to 1000000"},
           {"run yard.obj --agents 0x10", "\"0x10\" is not a number"},
           {"run yard.obj --agents 2.5", "2.5 is not a whole number"},
           {"run yard.obj --bounds -9,0,-9,9,5", "--bounds: it takes six numbers"},
           {"run yard.obj --bounds 9,0,9,-9,5,-9", "lowest corner and then its highest"},
           {"run yard.obj --agent_radius 0.4", "flag --agent_radius; did you mean --agent-radius?"},
           {"bake yard.obj --ouput=a", "unknown flag --ouput; did you mean --output?"},
           {"run yard.obj a b", "\"a\" is one argument too many"},
           {"--json info yard.obj", "--json must come after the command"},
           {"rnu x", "unknown command \"rnu\"; did you mean run?"},
           {"yard.obj", "the commands are run, compare, bake, info"},
       }) {
    EXPECT_EQ(throng(arguments), 2) << arguments;
    EXPECT_TRUE(has(err, message));
  }
  EXPECT_EQ(folder.names(), (Names{"scene.json", "yard.obj"}));
}

TEST_F(CommandLine, NumbersAreDecimal) {
  ASSERT_EQ(throng("run yard.obj --agents 010 --duration +.5 --seed 4294967295"), 0) << err;
  EXPECT_TRUE(has(out, "10 agents for 0.5 s"));
}

TEST_F(CommandLine, HelpIsACommandToo) {
  ASSERT_EQ(throng("help"), 0) << err;
  EXPECT_TRUE(has(out, "Describe a level, a navmesh, a scene"));
  ASSERT_EQ(throng("help run"), 0) << err;
  EXPECT_TRUE(has(out, "--trace-every"));
}

}  // namespace
}  // namespace throng::test
