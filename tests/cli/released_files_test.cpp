// The command on the files in tests/io/released, which an earlier release wrote.
#include <fstream>

#include "cli/command.hpp"

namespace throng::test {
namespace {

using ReleasedFiles = Command;

std::string released(const std::string& name) { return THRONG_RELEASED_DIR "/0.1.0/" + name; }

TEST_F(ReleasedFiles, MetricsKeepEveryKey) {
  ASSERT_EQ(throng("run '" + released("navmesh.json") + "' --metrics m.json"), 0) << err;
  const nlohmann::json today = json("m.json").flatten();
  const auto pinned = nlohmann::json::parse(std::ifstream(released("metrics.json"))).flatten();
  for (const auto& [key, value] : pinned.items()) {
    ASSERT_TRUE(today.contains(key)) << key;
    EXPECT_STREQ(today.at(key).type_name(), value.type_name()) << key;
  }
}

TEST_F(ReleasedFiles, SavedRunsResumeAndEveryoneArrives) {
  for (const std::string name : {"navmesh", "level"}) {
    ASSERT_EQ(throng("run '" + released(name + ".json") + "' --resume '" + released(name + ".run") +
                     "' --metrics m.json"),
              0)
        << err;
    const nlohmann::json metrics = json("m.json");
    EXPECT_EQ(metrics.at("first_tick"), 45);
    EXPECT_EQ(metrics.at("last_tick"), 600);
    EXPECT_EQ(metrics.at("arrived"), 10);
    EXPECT_EQ(err.find("plan afresh") != std::string::npos, metrics.at("simulation_version") != 1);
  }
}

}  // namespace
}  // namespace throng::test
