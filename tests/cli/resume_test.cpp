// --stop-at, --save and --resume, each in a process of its own.
#include <gtest/gtest.h>

#include <array>

#include "cli/command.hpp"

namespace throng::test {
namespace {

// Between them: searches that span ticks, a script, a host's agent, doors, obstacles, tiles that
// come and go, chases, a formation, and layers that predict and remember.
constexpr std::array scenes{
    R"("crowd": {"path_budget": 3}, "groups": [
         {"count": 12, "region": {"centre": [-5, 0, 0], "radius": 4}, "goal": [7, 0, 6]},
         {"count": 12, "region": {"centre": [5, 0, 0], "radius": 4}, "goal": [-7, 0, -6]}])",
    R"("agents": [{"position": [-8, 0, 0], "host_moved": true, "route": [[-3, 0, 0], [-3, 0, 8]]}],
       "groups": [{"count": 9, "region": {"centre": [3, 0, 0], "radius": 4}, "chase": 0}],
       "script": [{"at": 0.8, "agents": [0], "do": "pause"},
                  {"at": 1.4, "agents": [0], "do": "resume"},
                  {"at": 1, "agents": [2], "knock_back": [3, 0, 0], "seconds": 0.8},
                  {"at": 2, "agents": [3], "do": "remove"}])",
    R"("obstacles": {"rock": {"base": [-2, 0, -3], "radius": 1}},
       "doors": {"gate": {"points": [[2, 0, 2]], "open": false}},
       "groups": [{"count": 6, "region": {"centre": [-6, 0, 0], "radius": 3},
                   "group_goal": [7, 0, 0], "keep_formation": true}],
       "script": [{"at": 0.5, "obstacle": "box", "base": [0, 0, 0], "half_x": 1, "half_z": 1},
                  {"at": 1, "obstacle": "rock", "do": "remove"},
                  {"at": 2, "door": "gate", "do": "open"},
                  {"at": 2.5, "obstacle": "box", "base": [4, 0, 0], "radius": 1}])",
    R"("groups": [{"count": 8, "region": {"centre": [-5, 0, 2], "radius": 3}, "goal": [8, 0, 2]}],
       "script": [{"at": 0.5, "tile": [2, 0, 2], "do": "remove"},
                  {"at": 0.9, "tile": [-3, 0, 2], "do": "remove"},
                  {"at": 1.5, "tile": [2, 0, 2], "do": "add"},
                  {"at": 2.2, "tile": [-3, 0, 2], "do": "add"}])",
    R"("layers": {"fear": {"half_life": 2, "stamp": {"radius": 3, "strength": 9, "stretch": 1}}},
       "agents": [{"position": [0, 0, 0], "flees": "fear"},
                  {"position": [-7, 0, 1], "emits": "fear", "chase": 0, "max_speed": 2},
                  {"position": [-3, 0, -8], "avoids": "fear", "goal": [-3, 0, 8]},
                  {"position": [6, 0, 6], "engage": 1, "min_range": 4, "max_range": 6}])",
};

class Resume : public Command, public testing::WithParamInterface<std::size_t> {
 protected:
  Resume() { EXPECT_EQ(throng("bake yard.obj -o yard.bin --cell-size 0.3 --tile-size 16"), 0); }

  void use(const std::string& keys, int seconds = 3) {
    folder.write("scene.json", R"({"navmesh": "yard.bin", "duration": )" + std::to_string(seconds) +
                                   ", " + keys + "}");
  }
  std::string hash_after(const std::string& flags) {
    EXPECT_EQ(throng("run scene.json --metrics m.json " + flags), 0) << err;
    EXPECT_EQ(err, "");
    return json("m.json")["state_hash"];
  }
  testing::AssertionResult fails(const std::string& flags, const std::string& words) {
    if (throng("run scene.json " + flags) == 1 && err.find(words) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << err;
  }
};

TEST_P(Resume, EndsOnTheUnbrokenRunsHashFromTenPoints) {
  use(scenes[GetParam()]);
  const std::string unbroken = hash_after("");
  std::set<std::string> stops;
  for (const int tick : {0, 1, 15, 16, 28, 31, 44, 60, 67, 89}) {
    stops.insert(hash_after("--save run.bin --stop-at " + std::to_string(tick)));
    EXPECT_EQ(hash_after("--resume run.bin --threads 2"), unbroken) << tick;
  }
  EXPECT_EQ(stops.size(), 10U);
}

INSTANTIATE_TEST_SUITE_P(Scenes, Resume, testing::Range(std::size_t{0}, scenes.size()));

TEST_F(Resume, ARunMayBeSavedOverItselfAndMadeLonger) {
  use(scenes[1], 4);
  const std::string unbroken = hash_after("");
  use(scenes[1], 3);
  hash_after("--stop-at 30 --save run.bin");
  hash_after("--resume run.bin --save run.bin --trace t.csv --png p.png --html p.html --gif p.gif");
  EXPECT_TRUE(folder.read("p.gif").starts_with("GIF89a"));
  EXPECT_TRUE(folder.read("t.csv").starts_with("tick,agent,x,y,z\n30,0,"));
  use(scenes[1], 4);
  EXPECT_EQ(hash_after("--resume run.bin"), unbroken);
}

TEST_F(Resume, RefusalsNameTheCauseAndLeaveTheSavedRunAlone) {
  use(scenes[1]);
  hash_after("--stop-at 30 --save run.bin");
  const std::string saved = folder.read("run.bin");
  EXPECT_TRUE(fails("--stop-at 91 --save run.bin", "the scene ends at tick 90"));
  EXPECT_TRUE(fails("--resume run.bin --stop-at 29 --save run.bin", "saved at tick 30"));
  EXPECT_TRUE(fails("--resume run.bin --metrics run.bin", "already reads or writes"));
  EXPECT_TRUE(fails("--resume run.bin --png p.png --png-at 0.5", "from 1 to 3 s"));
  EXPECT_TRUE(fails("--resume gone.bin", "gone.bin"));
  EXPECT_TRUE(fails("--resume scene.json", "not a saved run"));
  for (const std::size_t size : {std::size_t{9}, std::size_t{40}, saved.size() - 1}) {
    folder.write("cut.bin", saved.substr(0, size));
    EXPECT_TRUE(fails("--resume cut.bin --save run.bin", "truncated"));
  }
  ASSERT_EQ(throng("bake yard.obj -o yard.bin --cell-size 0.3 --tile-size 32"), 0);
  EXPECT_TRUE(fails("--resume run.bin", "run.bin: the snapshot was saved on another mesh"));
  use(scenes[0]);
  EXPECT_TRUE(fails("--resume run.bin", "another scene"));
  EXPECT_EQ(folder.read("run.bin"), saved);
}

}  // namespace
}  // namespace throng::test
