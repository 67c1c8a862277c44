// Agents and groups that a scene refers to by name.
#include "io/scene_fixture.hpp"

namespace throng::test {
namespace {

class SceneNames : public OnTheYard {
 protected:
  /// The archer is agent 1 and the ogre 2. The rats are 3 and 4, and the group "twin" is 5.
  Result<io::Scene> with(const std::string& order, const std::string& cue) const {
    const std::string region = R"("region": {"centre": [0, 0, 0], "radius": 8})";
    return scene_with(R"("agents": [{"name": "twin", "position": [0, 0, 0], )" + order + R"(},
        {"name": "archer", "position": [2, 0, 0]}, {"name": "ogre", "position": [4, 0, 0]}],
        "groups": [{"name": "rats", "count": 2, "chase": "ogre", )" +
                      region + R"(},
                   {"name": "twin", "count": 1, )" +
                      region + R"(}],
        "script": [{"at": 1, )" +
                      cue + "}]");
  }
  Result<io::Scene> ordering(const std::string& order) const {
    return with(order, R"("group": 0, "do": "stop")");
  }
  Result<io::Scene> stopping(const std::string& subject) const {
    return with(R"("chase": 1)", subject + R"(, "do": "stop")");
  }
};

TEST_F(SceneNames, AnOrderMayNameAnAgentThatIsListedLater) {
  const io::Scene scene =
      with(R"("chase": "ogre", "then": [{"follow": "archer"}, {"engage": "ogre"}])",
           R"("agents": [2], "chase": "twin")")
          .value();
  const std::vector<io::SceneOrder>& orders = scene.agents[0].orders;
  EXPECT_EQ(std::get<io::ChaseOrder>(orders.at(0)).quarry, 2U);
  EXPECT_EQ(std::get<io::FollowOrder>(orders.at(1)).leader, 1U);
  EXPECT_EQ(std::get<io::EngageOrder>(orders.at(2)).target, 2U);
  EXPECT_EQ(std::get<io::ChaseOrder>(scene.agents[4].orders.at(0)).quarry, 2U);
  const auto& cue = std::get<io::AgentChange>(scene.script.at(0).change);
  EXPECT_EQ(std::get<io::ChaseOrder>(cue.orders.at(0)).quarry, 0U);
}

TEST_F(SceneNames, ACueMayNameAgentsAndGroups) {
  using Indices = std::vector<std::uint32_t>;
  const auto stopped = [&](const std::string& subject) {
    return std::get<io::AgentChange>(stopping(subject).value().script.at(0).change).agents;
  };
  EXPECT_EQ(stopped(R"("agents": ["ogre", 0, "rats"])"), (Indices{2, 0, 3, 4}));
  EXPECT_EQ(stopped(R"("group": "rats")"), (Indices{3, 4}));
  EXPECT_EQ(stopped(R"("group": "twin")"), Indices{5});
}

TEST_F(SceneNames, AWrongNameGetsItsLineAndASuggestion) {
  EXPECT_TRUE(
      refused(ordering(R"("chase": "orge")"),
              R"(agents[0].chase: no agent is named "orge"; did you mean "ogre"? (line 1))"));
  EXPECT_TRUE(refused(ordering(R"("follow": "rats")"), "names a group, but one agent is needed"));
  EXPECT_TRUE(refused(ordering(R"("engage": "1")"), "an index has no quotes"));
  EXPECT_TRUE(refused(stopping(R"("group": "Rats")"), R"(did you mean "rats"? (line 5))"));
  EXPECT_TRUE(refused(stopping(R"("group": "ogre")"), R"(list it under "agents")"));
  EXPECT_TRUE(refused(stopping(R"("agents": ["rat"])"), R"(did you mean "rats"?)"));
  EXPECT_TRUE(
      refused(stopping(R"("agents": ["twin"])"), "both have this name: rename one (line 5)"));
  EXPECT_TRUE(refused(stopping(R"("agents": [3, "rats"])"), "agent 3 is named twice"));
  EXPECT_TRUE(refused(with(R"("chase": 1)", R"("agents": ["rats"], "goal": [90, 0, 0])"),
                      R"(off the mesh for group 0 ("rats"))"));
}

TEST(SceneKeys, TheFieldsThatDifferFromTheirDefaultsAreNamed) {
  EXPECT_TRUE(io::non_default_keys({}).empty());
  EXPECT_EQ(io::non_default_keys({.mass = 2, .priority = -1, .go_round = false}),
            (std::vector<std::string_view>{"mass", "priority", "go_round"}));
}

}  // namespace
}  // namespace throng::test
