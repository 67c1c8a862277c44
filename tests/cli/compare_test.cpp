// Runs `throng compare` as a user would.
#include "cli/command.hpp"

namespace throng::test {
namespace {

using Compare = Command;

TEST_F(Compare, PrintsBothSetsOfFiguresAndWritesThem) {
  ASSERT_EQ(throng("compare scene.json --metrics both.json"), 0) << err;
  EXPECT_TRUE(
      has(out, "Throng     DetourCrowd\narrived                       2 of 2          2 of 2"));
  EXPECT_TRUE(has(out, "speed-up"));
  const nlohmann::json both = json("both.json");
  const auto mean = [&](const char* side) { return both[side]["step_ms"]["mean"].get<double>(); };
  EXPECT_NEAR(both["speedup"].get<double>() * mean("throng") / mean("detour_crowd"), 1, 1e-4);
  EXPECT_FALSE(both["detour_crowd"].contains("state_hash"));

  ASSERT_EQ(throng("run scene.json --metrics alone.json"), 0) << err;
  for (const char* key : {"state_hash", "arrived", "arrival_seconds", "overlap_percent"}) {
    EXPECT_EQ(both["throng"].at(key).dump(), json("alone.json").at(key).dump());
  }
}

TEST_F(Compare, ShowsTheTwoInAGifAndAPageAndSaysWhatItLeftOut) {
  write_scene(R"("level": "yard.obj", "duration": 0.2,
                 "obstacles": {"well": {"base": [0, 0, 0], "radius": 1}})");
  ASSERT_EQ(throng("compare scene.json --gif a.gif --html a.html --metrics m.json"), 0) << err;
  EXPECT_TRUE(has(out, "- Obstacles are left out"));
  EXPECT_TRUE(has(json("m.json")["notes"][0].get<std::string>(), "Obstacles are left out"));
  EXPECT_TRUE(folder.read("a.gif").starts_with("GIF89a"));
  shell(R"(sed -n 's/.*octet-stream">\([^<]*\).*/\1/p' a.html | base64 -d | grep -ao DetourCrowd)");
  EXPECT_EQ(out, "DetourCrowd\nDetourCrowd\n") << "the page names its second side, and its totals";
}

TEST_F(Compare, TheBundledMobClumpsOnDetourCrowdAlone) {
  ASSERT_EQ(throng("compare '" THRONG_EXAMPLE_DIR "/market/mob.json' --metrics m.json"), 0) << err;
  const nlohmann::json both = json("m.json");
  EXPECT_LT(both["throng"]["overlap_percent"]["agents"].get<double>(), 1);
  EXPECT_GT(both["detour_crowd"]["overlap_percent"]["agents"].get<double>(), 10);
  for (const char* side : {"throng", "detour_crowd"}) {
    EXPECT_EQ(both[side]["arrived"].get<int>(), both[side]["travellers"].get<int>()) << side;
  }
}

TEST_F(Compare, AnInterruptReplacesNothing) {
  write_scene(R"("level": "yard.obj", "duration": 300000)");
  folder.write("a.gif", "old");
  // SigCgt has the bit of SIGTERM once the command has begun to play.
  shell(R"("$throng" compare scene.json --gif a.gif &
           while kill -0 $! && grep -q '^SigCgt:.*[0-3]...$' /proc/$!/status; do sleep 0.01; done
           kill $!; wait $!)");
  EXPECT_TRUE(has(err, "interrupted"));
  EXPECT_EQ(folder.read("a.gif"), "old");
  EXPECT_EQ(folder.names(), (Names{"a.gif", "scene.json", "yard.obj"}));
}

}  // namespace
}  // namespace throng::test
