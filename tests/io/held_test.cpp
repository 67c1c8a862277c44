// The metrics' list of agents whose orders are not met.
#include <gmock/gmock.h>

#include "io/scene_fixture.hpp"
#include "throng/io/record.hpp"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Held : public OnTheYard {
 protected:
  io::Metrics played(const std::string& keys) const {
    io::Player player = io::Player::create(scene_with(keys).value()).value();
    io::Meter meter;
    while (!player.finished() && player.step()) meter.record(player);
    return meter.metrics(player);
  }

  /// Each like "0 obstacle crate".
  std::vector<std::string> held(const std::string& keys) const {
    std::vector<std::string> lines;
    for (const auto& [agent, reason, by] : played(keys).held) {
      std::string& line = lines.emplace_back(std::to_string(agent).append(" ").append(reason));
      if (by) line.append(" ").append(by->name);
    }
    return lines;
  }

  static std::string walker(const std::string& keys = "", const std::string& others = "") {
    return R"("agents": [{"position": [-7, 0, 0], "goal": [7, 0, 0])" + keys + "}" + others + "]";
  }
};

TEST_F(Held, LeavesOutThoseWhoseOrdersAreMetOrNeverEnd) {
  const std::string agents = walker("", R"(, {"position": [0, 0, 7]},
      {"position": [0, 0, -7], "patrol": [[-5, 0, -7], [5, 0, -7]]})");
  EXPECT_THAT(held(agents), ElementsAre());
  EXPECT_THAT(io::to_json(played(agents)), HasSubstr("\"held\": []\n"));
}

TEST_F(Held, NamesTheObstacleToBlameEvenOnceAnotherHasItsHandle) {
  const std::string fence = R"(, "obstacles": {"well": {"base": [-7, 0, 7], "radius": 1},
      "fence": {"base": [0, 0, 0], "half_x": 0.5, "half_z": 11}})";
  EXPECT_THAT(held(walker() + fence), ElementsAre("0 obstacle fence"));
  EXPECT_THAT(held(walker() + fence + R"(, "script": [
      {"at": 8, "obstacle": "fence", "do": "remove"},
      {"at": 9, "obstacle": "cart", "base": [7, 0, 7], "radius": 1}])"),
              ElementsAre("0 obstacle fence"));
}

TEST_F(Held, GivesACulpritByItsNameAsTextOrElseByItsIndex) {
  const auto json_with = [&](const std::string& name) {
    return io::to_json(played(walker("", R"(, {"position": [0, 0, 8]},
        {"position": [7, 0, 0], "immovable": true, "radius": 2.5)" +
                                             name + "}")));
  };
  EXPECT_THAT(json_with(""), HasSubstr(R"({"agent": 0, "reason": "agent", "by": 2})"));
  const std::string name = R"("a\"b\\\n\u001b")";
  EXPECT_THAT(json_with(", \"name\": " + name), HasSubstr("\"by\": " + name + "}"));
}

TEST_F(Held, BlamesNobodyForALimitOfTheOrder) {
  EXPECT_THAT(io::to_json(played(walker(R"(, "max_length": 3)"))),
              HasSubstr(R"({"agent": 0, "reason": "too_far"})"));
  EXPECT_THAT(held(R"("agents": [{"position": [7, 0, 0]},
      {"position": [-7, 0, 0], "chase": 0, "leash": 3}])"),
              ElementsAre("1 leash"));
}

TEST_F(Held, BlamesTheCrowdForAFullRingAroundATarget) {
  const io::Metrics metrics = played(R"("agents": [{"position": [0, 0, 0], "immovable": true}],
      "groups": [{"count": 30, "radius": 0.4, "region": {"centre": [0, 0, 0], "radius": 9},
                  "chase": 0, "reach": 1.2}])");
  EXPECT_GE(metrics.held.size(), 20U);
  for (const io::HeldAgent& one : metrics.held) {
    EXPECT_EQ(one.reason, "crowd");
    EXPECT_FALSE(one.by);
  }
}

TEST_F(Held, SaysWhatATravellerDoesIfNothingHoldsItUp) {
  EXPECT_THAT(held(walker(R"(, "max_speed": 0.5)")), ElementsAre("0 under_way"));
  EXPECT_THAT(held(walker() + R"(, "script": [{"at": 1, "agents": [0], "do": "pause"}])"),
              ElementsAre("0 paused"));
  EXPECT_THAT(held(R"("agents": [{"position": [7, 0, 0]}, {"position": [-7, 0, 0], "chase": 0}],
      "script": [{"at": 1, "agents": [0], "do": "remove"}])"),
              ElementsAre("1 no_order"));
}

}  // namespace
}  // namespace throng::test
